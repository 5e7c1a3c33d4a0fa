import { availableParallelism } from "node:os";
import { entryFile } from "@docent/common/install";
import { WorkerPool } from "@docent/common/workers/pool";
import { TaskError } from "@docent/common/workers/protocol";
import { SKIP } from "../files/exclusions.ts";
import type { Code } from "../languages/sketch/code.ts";
import type { sketchFile } from "../languages/sketch/sketch.ts";
import { type Analyser, type analyse, skippedBlob } from "./analyse.ts";

/** What `entries/code-worker.ts` offers. */
export type CodeTasks = { analyse: typeof analyse; sketchFile: typeof sketchFile };

/** Gives undefined for a file that cannot be parsed. */
export type Sketching = (job: Parameters<typeof sketchFile>[0], signal?: AbortSignal) => Promise<Code[] | undefined>;

const MAX_THREADS = 4;
const ANALYSIS_LIMIT_MS = 60_000;
/** A thread's WebAssembly memory never shrinks, so even the last one, kept for edits, ends in time. */
const IDLE_MS = 300_000;

export function startPool(): WorkerPool<CodeTasks> {
  return new WorkerPool({
    entry: entryFile("code-worker"),
    maxThreads: Math.min(MAX_THREADS, availableParallelism()),
    resourceLimits: { maxYoungGenerationSizeMb: 24 },
    idleMs: IDLE_MS,
  });
}

/** Analyses blobs on worker threads. A file that its grammar cannot survive is read again as plain text. */
export function analyserOn(pool: WorkerPool<CodeTasks>): Analyser {
  const analyseOnThread: Analyser = async (job, signal, queue) => {
    // A copy, since a view would take the whole buffer behind it along.
    const input = { ...job, bytes: new Uint8Array(job.bytes) };
    try {
      return await pool.run("analyse", input, { signal, queue, timeLimitMs: ANALYSIS_LIMIT_MS });
    } catch (error) {
      if (!(error instanceof TaskError)) throw error;
      console.error(`Blob ${job.key} could not be analysed as ${job.language}: ${error.message}`);
      if (job.language !== "text") return analyseOnThread({ ...job, language: "text" }, signal, queue);
      // An exception is a fault of Docent's, so no verdict on the file may be stored.
      if (error.reason === "threw") throw error;
      return skippedBlob(job.key, SKIP.unreadable);
    }
  };
  return analyseOnThread;
}

export function sketchingOn(pool: WorkerPool<CodeTasks>): Sketching {
  return async (job, signal) => {
    try {
      return await pool.run("sketchFile", job, { signal, queue: "sketches", timeLimitMs: ANALYSIS_LIMIT_MS });
    } catch (error) {
      if (!(error instanceof TaskError)) throw error;
      console.error(`A file could not be sketched as ${job.language}: ${error.message}`);
      return undefined;
    }
  };
}
