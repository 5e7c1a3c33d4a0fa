const TRACKING = /^(?:utm_\w+|fbclid|gclid|msclkid|_ga|_gl|(?:php|j)sessi(?:on)?id)$/i;
const PICTURE = /\.(?:png|jpe?g|gif|svg|webp|avif|ico|bmp)$/i;
const DOWNLOAD =
  /(?:\.(?:pdf|epub|zip|gz|tgz|bz2|xz|zst|tar|7z|whl|jar|deb|rpm|dmg|exe|msi|mp[34]|webm|woff2?|ttf|ipynb|rst\.txt|md\.txt)|\/llms-full\.txt)$/i;

/** A fragment such as `#/guide` names a page of a script-routed site. Any other names a place, and gives "". */
export function routeOf(fragment: string): string {
  if (!/^#!?\/./.test(fragment) && !/^#![^/]/.test(fragment)) return "";
  const route = fragment.replace(/(?:\?id=|(?<=.)#).*/, "");
  return /^#!?\/$/.test(route) ? "" : route;
}

/** The URL to fetch, without what only tracks the visitor or points into the page. */
export function pageUrl(text: string): URL | undefined {
  const url = URL.parse(text);
  if (url?.protocol !== "http:" && url?.protocol !== "https:") return undefined;
  if (text.includes("#")) url.hash = routeOf(url.hash);
  if (text.includes("?")) {
    const pairs = url.search.slice(1).split("&");
    url.search = pairs.filter((pair) => pair !== "" && !TRACKING.test(pair.split("=", 1)[0] ?? "")).join("&");
  }
  if (url.username || url.password) Object.assign(url, { username: "", password: "" });
  return url;
}

/** Spells each escape one way: `%7e` is `~`, and `%c3` is `%C3`. */
export function plainPath(path: string): string {
  return path.replace(/%[\da-f]{2}/gi, (escaped) => {
    const char = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    return /[\w.~()-]/.test(char) ? char : escaped.toUpperCase();
  });
}

/** Equal for the spellings of one page: either scheme, with or without `index.html`, and the query in any order. */
export function pageKey({ host, pathname, search, hash }: URL): string {
  const query = search && `?${search.slice(1).split("&").sort().join("&")}`;
  return `${host}${plainPath(pathname).replace(/\/index\.html?$/, "/")}${query}${hash}`;
}

export function keyOf(text: string): string | undefined {
  const url = pageUrl(text);
  return url && pageKey(url);
}

export const isPicture = ({ pathname }: URL) => PICTURE.test(pathname);
export const isAsset = ({ pathname }: URL) => DOWNLOAD.test(pathname);
export const isListing = ({ pathname }: URL) => pathname.endsWith("/llms.txt");
