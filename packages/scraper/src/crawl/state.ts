import type { Problem } from "../model/job.ts";
import { isAsset, isPicture, keyOf, pageUrl } from "../model/urls.ts";
import type { StoredDraft } from "../store/pack.ts";
import { type Bounds, Frontier } from "./frontier.ts";
import type { JournalEntry } from "./journal.ts";
import { type Scope, scopeTest } from "./scope.ts";

const MAX_LISTED = 50;

/** The first few of a kind of problem, and how many there were. */
export class Problems {
  readonly listed: Problem[] = [];
  count = 0;

  add(url: string, reason: string): void {
    this.count++;
    // One cause must not crowd out the others.
    const alike = this.listed.filter((other) => other.reason === reason).length;
    if (this.listed.length < MAX_LISTED && alike < MAX_LISTED / 2) this.listed.push({ url: url.slice(0, 500), reason });
  }
}

/** What a crawl has done and has still to do: the sum of its journal's entries. */
export class CrawlState {
  readonly frontier: Frontier;
  readonly pages: StoredDraft[] = [];
  /** From a page's other keys to its URL. */
  readonly aliases = new Map<string, string>();
  readonly failed = new Problems();
  readonly skipped = new Problems();
  readonly notes = new Set<string>();
  scope: Scope | undefined;
  inScope: (url: URL) => boolean = () => true;
  listed = false;
  steps = 0;
  #byHash = new Map<string, string>();
  #saved = new Set<string | undefined>();
  #met = new Set<string>();

  constructor(bounds: Bounds) {
    this.frontier = new Frontier(bounds);
  }

  /** The URL of a saved page with exactly this content. */
  withHash(hash: string): string | undefined {
    return this.#byHash.get(hash);
  }

  hasPage(url: string): boolean {
    return this.#saved.has(keyOf(url));
  }

  /** Returns the entry as the journal needs it: with only the links that were new. */
  apply(entry: JournalEntry): JournalEntry {
    const { urls, scope, page, failed, skipped, note, depth = 0 } = entry;
    if (scope) {
      this.scope = scope;
      this.inScope = scopeTest(scope);
    }
    this.steps++;
    this.listed ||= entry.listed === true;
    const sameAs = entry.sameAs ?? page?.url;
    for (const url of urls) {
      this.frontier.claim(new URL(url));
      if (sameAs && sameAs !== url) this.aliases.set(keyOf(url) ?? url, sameAs);
    }
    if (page) {
      this.pages.push(page);
      this.#byHash.set(page.hash, page.url);
      this.#saved.add(keyOf(page.url));
    }
    if (failed) this.failed.add(urls[0] ?? "", failed);
    if (skipped) this.skipped.add(urls[0] ?? "", skipped);
    if (note) this.notes.add(note);
    return { ...entry, found: entry.found?.filter((link) => this.#offer(link, depth)) };
  }

  #offer(link: string, depth: number): boolean {
    if (this.#met.has(link)) return false;
    this.#met.add(link);
    const url = pageUrl(link);
    if (!url || !this.inScope(url) || isPicture(url) || this.frontier.knows(url)) return false;
    if (isAsset(url)) {
      this.skipped.add(url.href, "it is a download, not a page");
      return true;
    }
    const bound = this.frontier.add(url, depth);
    if (bound) {
      this.skipped.add(url.href, bound);
      this.notes.add(`The crawl was cut: some URLs were not followed, because for each ${bound}.`);
    }
    return true;
  }
}
