import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { messageOf } from "@docent/common/errors";
import type { NewBlob } from "../store/store.ts";
import { type Job, skippedBlob } from "./analyse.ts";
import { SKIP } from "./exclusions.ts";

interface Task {
  job: Job;
  signal: AbortSignal | undefined;
  resolve(blob: NewBlob): void;
  reject(error: unknown): void;
}

interface Thread {
  worker: Worker;
  /** Sent and not yet answered, oldest first. */
  tasks: Task[];
  timer?: NodeJS.Timeout;
  error?: unknown;
}

const MAX_THREADS = 4;
/** Enough to keep a thread busy while the main one writes to the store. */
const TASKS_PER_THREAD = 16;
/** A thread takes longer to start than a few files take to parse. */
const TASKS_BEFORE_ANOTHER = 12;
const JOB_TIMEOUT_MS = 60_000;
/** A thread's WebAssembly memory never shrinks, so only one stays, for edits. */
const IDLE_MS = { spare: 2000, last: 300_000 };

/** Analyses blobs on worker threads. A file that ends its thread is read again as plain text, and the rest go on. */
export class AnalysisPool {
  readonly #entry: string;
  readonly #size = Math.min(MAX_THREADS, availableParallelism());
  readonly #threads = new Set<Thread>();
  #waiting: Task[] = [];

  constructor(entry: string) {
    this.#entry = entry;
  }

  analyse(job: Job, signal?: AbortSignal): Promise<NewBlob> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ job, signal, resolve, reject });
      this.#dispatch();
    });
  }

  async close(): Promise<void> {
    const threads = [...this.#threads];
    this.#threads.clear();
    const tasks = [...this.#waiting.splice(0), ...threads.flatMap((thread) => thread.tasks.splice(0))];
    for (const task of tasks) task.reject(new Error("Indexing was stopped."));
    await Promise.all(threads.map(({ worker }) => worker.terminate()));
  }

  #dispatch(): void {
    for (let task = this.#waiting[0]; task; task = this.#waiting[0]) {
      if (task.signal?.aborted) task.reject(task.signal.reason);
      else {
        const thread = this.#freeThread();
        if (!thread) return;
        if (thread.tasks.push(task) === 1) this.#setTimer(thread);
        // A copy, since a view would take the whole buffer behind it along.
        const bytes = new Uint8Array(task.job.bytes);
        thread.worker.postMessage({ ...task.job, bytes }, [bytes.buffer]);
      }
      this.#waiting.shift();
    }
  }

  #freeThread(): Thread | undefined {
    const [idlest] = [...this.#threads].sort((a, b) => a.tasks.length - b.tasks.length);
    if (!idlest || (idlest.tasks.length >= TASKS_BEFORE_ANOTHER && this.#threads.size < this.#size))
      return this.#start();
    return idlest.tasks.length < TASKS_PER_THREAD ? idlest : undefined;
  }

  #start(): Thread {
    const worker = new Worker(this.#entry, { stdout: true, resourceLimits: { maxYoungGenerationSizeMb: 24 } });
    // The daemon's own output is its line to the supervisor.
    worker.stdout.on("data", (text) => process.stderr.write(text));
    const thread: Thread = { worker, tasks: [] };
    this.#threads.add(thread);
    worker.on("message", (blob: NewBlob) => {
      thread.tasks.shift()?.resolve(blob);
      this.#setTimer(thread);
      this.#dispatch();
    });
    worker.on("error", (error) => {
      thread.error = error;
    });
    worker.on("exit", () => this.#ended(thread));
    return thread;
  }

  #setTimer(thread: Thread): void {
    clearTimeout(thread.timer);
    const [first] = this.#threads;
    const wait = thread.tasks.length > 0 ? JOB_TIMEOUT_MS : thread === first ? IDLE_MS.last : IDLE_MS.spare;
    thread.timer = setTimeout(() => {
      this.#threads.delete(thread);
      void thread.worker.terminate();
    }, wait).unref();
  }

  #ended(thread: Thread): void {
    clearTimeout(thread.timer);
    this.#threads.delete(thread);
    const [culprit, ...others] = thread.tasks.splice(0);
    if (!culprit) return;
    const { job } = culprit;
    console.error(`Analysing blob ${job.key} ended its thread: ${messageOf(thread.error ?? "out of time")}`);
    if (job.language !== "text") others.push({ ...culprit, job: { ...job, language: "text" } });
    // With no error of its own the file is at fault. Otherwise the thread is, and a verdict must not be stored.
    else if (thread.error) culprit.reject(thread.error);
    else culprit.resolve(skippedBlob(job.key, SKIP.unreadable));
    this.#waiting = [...others, ...this.#waiting];
    this.#dispatch();
  }
}
