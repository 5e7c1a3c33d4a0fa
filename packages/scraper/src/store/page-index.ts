import { keyOf } from "../model/urls.ts";

/** Finds a page's place in a list by any URL that leads to it. */
export function pageIndex(pages: { url: string }[], aliases: Map<string, string>): (url: string) => number | undefined {
  const byKey = new Map(pages.map(({ url }, at) => [keyOf(url), at]));
  const known = new Map<string, number | undefined>();
  const search = (url: string | undefined, hops: number): number | undefined => {
    const key = url === undefined ? undefined : keyOf(url);
    if (key === undefined || hops > 10) return undefined;
    return byKey.get(key) ?? search(aliases.get(key), hops + 1);
  };
  return (url) => {
    if (!known.has(url)) known.set(url, search(url, 0));
    return known.get(url);
  };
}
