import { setTimeout as sleep, setImmediate as yieldThread } from "node:timers/promises";

/** A query that takes longer is waiting for something else, and holds nothing up any more. */
const HEAD_START_MS = 250;

/** Indexing shares the main thread with queries. This lets a query go before the indexing of other repositories. */
export class Precedence {
  readonly #queries = new Set<{ repository: string; passed: Promise<unknown> }>();

  async during<Result>(repository: string, query: Promise<Result>): Promise<Result> {
    const timeUp = sleep(HEAD_START_MS, undefined, { ref: false });
    const entry = { repository, passed: Promise.race([query.catch(() => {}), timeUp]) };
    this.#queries.add(entry);
    try {
      return await query;
    } finally {
      this.#queries.delete(entry);
    }
  }

  /** Waits only for the queries that are under way now, so a steady stream of them cannot stop the indexing. */
  async giveWay(repository: string): Promise<void> {
    await yieldThread();
    const others = [...this.#queries].filter((query) => query.repository !== repository);
    await Promise.all(others.map(({ passed }) => passed));
  }
}
