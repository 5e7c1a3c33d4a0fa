import { DocentError } from "@docent/common/errors";
import { entryFile } from "@docent/common/install";
import { WorkerPool } from "@docent/common/workers/pool";
import { TaskError } from "@docent/common/workers/protocol";
import type { Needle, placesOfRegex } from "./places.ts";

/** What `entries/regex-worker.ts` offers. */
export type RegexTasks = { placesOfRegex: typeof placesOfRegex };

/** For one batch of chunks, which an ordinary pattern gets through in a hundredth of this time. */
const TIME_LIMIT_MS = 1500;
const IDLE_MS = 60_000;

/** Gives each regular expression a thread of its own, so that one that never ends holds up nothing else. */
export class RegexThreads {
  readonly #busy = new Set<WorkerPool<RegexTasks>>();
  #spare: WorkerPool<RegexTasks> | undefined;

  async use<Result>(
    pattern: RegExp,
    signal: AbortSignal,
    work: (find: Needle["find"]) => Promise<Result>,
  ): Promise<Result> {
    const pool = this.#spare ?? new WorkerPool({ entry: entryFile("regex-worker"), maxThreads: 1, idleMs: IDLE_MS });
    this.#spare = undefined;
    this.#busy.add(pool);
    const options = { signal, timeLimitMs: TIME_LIMIT_MS };
    try {
      return await work((texts) => pool.run("placesOfRegex", { pattern, texts }, options));
    } catch (error) {
      throw error instanceof TaskError ? tooSlow() : error;
    } finally {
      this.#release(pool);
    }
  }

  async close(): Promise<void> {
    const pools = [...this.#busy, this.#spare];
    this.#busy.clear();
    await Promise.all(pools.map((pool) => pool?.close()));
  }

  #release(pool: WorkerPool<RegexTasks>): void {
    if (this.#busy.delete(pool) && !this.#spare) this.#spare = pool;
    else void pool.close();
  }
}

function tooSlow(): DocentError {
  const fix = 'Avoid nested repeats such as (a+)+, or leave out files with very long lines by "path".';
  return new DocentError("INVALID_INPUT", "the regular expression backtracks too much, and was stopped.", { fix });
}
