import { pageKey } from "../model/urls.ts";

export interface Target {
  url: string;
  /** Links followed from the first page. */
  depth: number;
}

export interface Bounds {
  maxDepth: number;
  maxQueryVariants: number;
}

const MAX_SEGMENTS = 24;
const MAX_REPEATS = 3;
const MAX_URL_LENGTH = 2000;
const MAX_KNOWN = 200_000;

/** The URLs that a scrape knows, and which of them are still to be fetched. Each is handed out once. */
export class Frontier {
  #known = new Set<string>();
  #plain = new Map<string, Target>();
  /** These wait for the plain ones, so that a calendar or a search cannot use up `maxPages`. */
  #queried = new Map<string, Target>();
  #variants = new Map<string, number>();

  constructor(private readonly bounds: Bounds) {}

  get waiting(): number {
    return this.#plain.size + this.#queried.size;
  }

  knows(url: URL): boolean {
    return this.#known.has(pageKey(url));
  }

  /** Queues a new URL, or says which bound keeps it out. */
  add(url: URL, depth: number): string | undefined {
    const key = pageKey(url);
    if (this.#known.has(key)) return undefined;
    const refusal = this.#refusal(url, depth);
    if (refusal) return refusal;
    this.#known.add(key);
    (url.search ? this.#queried : this.#plain).set(key, { url: url.href, depth });
    if (url.search) this.#variants.set(url.pathname, (this.#variants.get(url.pathname) ?? 0) + 1);
    return undefined;
  }

  /** Takes a URL out of turn, as a redirect does. False if it was taken before. */
  claim(url: URL): boolean {
    const key = pageKey(url);
    if (this.#known.has(key)) return this.#plain.delete(key) || this.#queried.delete(key);
    this.#known.add(key);
    return true;
  }

  take(): Target | undefined {
    const queue = this.#plain.size > 0 ? this.#plain : this.#queried;
    for (const [key, target] of queue) {
      queue.delete(key);
      return target;
    }
    return undefined;
  }

  #refusal({ href, pathname, search }: URL, depth: number): string | undefined {
    const { maxDepth, maxQueryVariants } = this.bounds;
    if (depth > maxDepth) return `it is more than ${maxDepth} links deep (docs.maxDepth)`;
    if (search && (this.#variants.get(pathname) ?? 0) >= maxQueryVariants) {
      return `its path has more than ${maxQueryVariants} query variants (docs.maxQueryVariants)`;
    }
    const segments = pathname.split("/").slice(1);
    const repeats = (segment: string) => segments.filter((other) => other === segment).length > MAX_REPEATS;
    if (href.length > MAX_URL_LENGTH || segments.length > MAX_SEGMENTS || segments.some(repeats)) {
      return "its path is too deep or repeats itself, as in a loop of links";
    }
    return this.#known.size >= MAX_KNOWN ? `more than ${MAX_KNOWN} URLs are known already` : undefined;
  }
}
