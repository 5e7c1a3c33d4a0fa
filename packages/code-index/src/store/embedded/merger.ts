import { setImmediate as yieldThread } from "node:timers/promises";
import * as z from "zod";
import type { Connection } from "./connection.ts";

const AFTER_BLOBS = 200;
const QUIET_MS = 1500;
const PAGES_AT_ONCE = 100;
const changesRow = z.object({ changes: z.number() });

/** A query looks up each of its keys in every FTS5 segment, so after a large update they are merged into one. */
export class Merger {
  readonly #connection: Connection;
  #unmerged = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  added(blobs: number): void {
    this.#unmerged += blobs;
    clearTimeout(this.#timer);
    // A merge that fails or is cut short leaves a sound index, only a slower one.
    if (this.#unmerged >= AFTER_BLOBS) this.#timer = setTimeout(() => this.#merge().catch(() => {}), QUIET_MS).unref();
  }

  async #merge(): Promise<void> {
    const timer = this.#timer;
    // A negative count begins a merge of all segments, and a positive one carries it on.
    for (let pages = -PAGES_AT_ONCE; timer === this.#timer; pages = PAGES_AT_ONCE) {
      const isDone = await this.#connection.write((database) => {
        const changes = () => database.get(changesRow, "SELECT total_changes() AS changes")?.changes ?? 0;
        const before = changes();
        database.run("INSERT INTO postings (postings, rank) VALUES ('merge', ?)", pages);
        return changes() - before < 2;
      });
      if (isDone) {
        this.#unmerged = 0;
        return;
      }
      await yieldThread();
    }
  }
}
