import { Worker } from "node:worker_threads";
import { DocentError, isErrorCode, messageOf, systemCode } from "@docent/common/errors";
import { entryFile } from "@docent/common/install";
import { Skip } from "../net/faults.ts";
import type { TaskInput, TaskName, TaskOutput } from "./tasks.ts";

// V8 sizes its heap by these, so they keep a usual crawl small as well as bounding a hostile page.
const LIMITS = { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 1024, stackSizeMb: 8 };
const PAGE_SECONDS = 60;

interface Task {
  name: TaskName;
  input: unknown;
  resolve(output: never): void;
  reject(error: unknown): void;
}

/** Tasks that read what a site sent. If one fails, only its page is lost. */
const isPageTask = ({ name }: Task) => name === "convert" || name === "sitemap";

/** A worker thread that runs tasks in order. One that crashes it or never ends fails alone, and the rest go on. */
export class TaskWorker {
  #worker: Worker | undefined;
  #tasks: Task[] = [];
  #deadline: NodeJS.Timeout | undefined;
  #closed = false;

  run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    if (this.#closed) return Promise.reject(new Error("The worker is closed."));
    return new Promise((resolve, reject) => {
      this.#worker ??= this.#start();
      this.#worker.postMessage({ name, input });
      if (this.#tasks.push({ name, input, resolve, reject }) === 1) this.#watch();
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#deadline);
    for (const task of this.#tasks.splice(0)) task.reject(new Error("The worker is closed."));
    await this.#worker?.terminate();
  }

  #start(): Worker {
    const worker = new Worker(entryFile("scraper-worker"), { resourceLimits: LIMITS });
    worker.on("message", (reply: { output: never; error?: string; code?: string }) => {
      if (worker !== this.#worker) return;
      const task = this.#tasks.shift();
      this.#watch();
      if (reply.error === undefined) task?.resolve(reply.output);
      else if (reply.code && isErrorCode(reply.code)) task?.reject(new DocentError(reply.code, reply.error));
      else task?.reject(isPageTask(task) ? new Skip(reply.error) : new Error(reply.error));
    });
    worker.on("error", (error) => {
      const outOfMemory = systemCode(error) === "ERR_WORKER_OUT_OF_MEMORY";
      if (worker === this.#worker) this.#replace(outOfMemory ? "it needs too much memory" : messageOf(error));
    });
    return worker;
  }

  #watch(): void {
    clearTimeout(this.#deadline);
    const [task] = this.#tasks;
    if (!task || !isPageTask(task)) return;
    this.#deadline = setTimeout(() => this.#replace(`it took over ${PAGE_SECONDS} s to convert`), PAGE_SECONDS * 1000);
  }

  #replace(reason: string): void {
    void this.#worker?.terminate();
    const task = this.#tasks.shift();
    task?.reject(isPageTask(task) ? new Skip(reason) : new Error(reason));
    this.#worker = this.#tasks.length > 0 ? this.#start() : undefined;
    for (const { name, input } of this.#tasks) this.#worker?.postMessage({ name, input });
    this.#watch();
  }
}
