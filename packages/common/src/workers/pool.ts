import { type ResourceLimits, Worker } from "node:worker_threads";
import { messageOf, systemCode } from "../errors.ts";
import { receiveError, TaskError, type TaskReply, type TaskRequest, type Tasks } from "./protocol.ts";

export interface PoolOptions {
  /** A script that calls `serveTasks`. */
  entry: string;
  maxThreads: number;
  resourceLimits?: ResourceLimits;
  /** How long the first thread stays without work. By default it stays until the pool is closed. */
  idleMs?: number;
}

export interface TaskOptions {
  /** Queues take turns, so a task waits for about one task of each other queue, however long they are. */
  queue?: string;
  /** Counted from the task's start, and only while the process runs. */
  timeLimitMs?: number;
  /** If the task is running, its thread is ended. */
  signal?: AbortSignal;
}

interface Task extends TaskOptions {
  request: TaskRequest;
  resolve(output: never): void;
  reject(error: unknown): void;
}

interface Thread {
  worker: Worker;
  /** Sent and not yet answered, by id. */
  tasks: Map<number, Task>;
  runningId: Int32Array;
  /** The task that was running at the last tick, and for how long it has been. */
  watched?: { task: Task; ms: number };
  idleTimer?: NodeJS.Timeout;
}

/** Of each queue. It is enough to keep a thread busy while the main one stores the results. */
const TASKS_PER_THREAD = 16;
/** A thread takes longer to start than a few tasks take to run. */
const TASKS_BEFORE_ANOTHER_THREAD = 12;
const SPARE_IDLE_MS = 2000;
const TICK_MS = 50;

/**
 * Runs tasks on worker threads. One that ends its thread or runs out of time fails alone, with a `TaskError`.
 * The thread's other tasks go to a new one, so a task must be safe to run twice.
 */
export class WorkerPool<Offered extends Tasks> {
  readonly #threads = new Set<Thread>();
  readonly #queues = new Map<string, Task[]>();
  #lastId = 0;
  #ticker: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(private readonly options: PoolOptions) {}

  run<Name extends keyof Offered & string>(
    name: Name,
    input: Parameters<Offered[Name]>[0],
    options: TaskOptions = {},
  ): Promise<Awaited<ReturnType<Offered[Name]>>> {
    return new Promise((resolve, reject) => {
      if (this.#isClosed) throw closedError();
      options.signal?.throwIfAborted();
      const request = { id: ++this.#lastId, queue: options.queue ?? "", name, input };
      this.#queueNamed(request.queue).push({ ...options, request, resolve, reject });
      this.#ticker ??= setInterval(() => this.#tick(), TICK_MS).unref();
      this.#dispatch();
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const endings = [...this.#threads].map((thread) => this.#retire(thread));
    for (const task of [...this.#queues.values()].flat()) task.reject(closedError());
    this.#queues.clear();
    await Promise.all(endings);
  }

  #queueNamed(name: string): Task[] {
    const queue = this.#queues.get(name) ?? [];
    this.#queues.set(name, queue);
    return queue;
  }

  #dispatch(): void {
    if (this.#isClosed) return;
    for (const [name, queue] of this.#queues) {
      for (let task = queue[0]; task; task = queue[0]) {
        if (task.signal?.aborted) task.reject(task.signal.reason);
        else if (!this.#send(task)) break;
        queue.shift();
      }
      if (queue.length === 0) this.#queues.delete(name);
    }
  }

  /** False if no thread has room for the task. */
  #send(task: Task): boolean {
    const { request } = task;
    let [thread] = [...this.#threads].sort((a, b) => a.tasks.size - b.tasks.size);
    const mayGrow = this.#threads.size < this.options.maxThreads;
    if (!thread || (mayGrow && thread.tasks.size >= TASKS_BEFORE_ANOTHER_THREAD)) thread = this.#startThread();
    const ofSameQueue = [...thread.tasks.values()].filter((other) => other.request.queue === request.queue);
    if (ofSameQueue.length >= TASKS_PER_THREAD) return false;
    clearTimeout(thread.idleTimer);
    thread.tasks.set(request.id, task);
    thread.worker.postMessage(request);
    return true;
  }

  #startThread(): Thread {
    const { entry, resourceLimits } = this.options;
    const runningId = new Int32Array(new SharedArrayBuffer(4));
    const worker = new Worker(entry, { workerData: runningId, stdout: true, resourceLimits });
    // A daemon's own output is its line to the supervisor.
    worker.stdout.on("data", (text) => process.stderr.write(text));
    const thread: Thread = { worker, runningId, tasks: new Map() };
    let cause: unknown = new Error("it ended its thread");
    worker.on("message", (reply: TaskReply) => this.#receive(thread, reply));
    worker.on("error", (error) => {
      cause = error;
    });
    worker.on("exit", () => this.#crashed(thread, cause));
    this.#threads.add(thread);
    return thread;
  }

  #receive(thread: Thread, reply: TaskReply): void {
    const task = thread.tasks.get(reply.id);
    if (!task) return;
    thread.tasks.delete(reply.id);
    if ("failure" in reply) task.reject(receiveError(reply.failure));
    else task.resolve(reply.output);
    this.#dispatch();
    if (thread.tasks.size > 0) return;
    const [first] = this.#threads;
    const idleMs = thread === first ? this.options.idleMs : SPARE_IDLE_MS;
    if (idleMs !== undefined) thread.idleTimer = setTimeout(() => void this.#retire(thread), idleMs).unref();
  }

  #crashed(thread: Thread, cause: unknown): void {
    const culprit = runningTask(thread);
    if (culprit) {
      const isMemory = systemCode(cause) === "ERR_WORKER_OUT_OF_MEMORY";
      if (isMemory) culprit.reject(new TaskError("out of memory", "it needs too much memory"));
      else culprit.reject(new TaskError("crashed", messageOf(cause)));
      thread.tasks.delete(culprit.request.id);
    } else {
      // The thread itself is at fault, as when its script cannot be loaded, and another would fare no better.
      for (const task of thread.tasks.values()) task.reject(cause);
      thread.tasks.clear();
    }
    void this.#retire(thread);
  }

  /** Time is counted in ticks, because a process that was paused gets one tick however long the pause was. */
  #tick(): void {
    const threads = [...this.#threads];
    for (const thread of threads) {
      for (const { signal, reject } of thread.tasks.values()) if (signal?.aborted) reject(signal.reason);
      const task = runningTask(thread);
      if (!task) continue;
      const ms = thread.watched?.task === task ? thread.watched.ms + TICK_MS : 0;
      thread.watched = { task, ms };
      const isLate = task.timeLimitMs !== undefined && ms >= task.timeLimitMs;
      if (!isLate && !task.signal?.aborted) continue;
      task.reject(new TaskError("out of time", `it took over ${ms / 1000} s`));
      thread.tasks.delete(task.request.id);
      void this.#retire(thread);
    }
    this.#dispatch();
    if ([...this.#threads].some(({ tasks }) => tasks.size > 0)) return;
    clearInterval(this.#ticker);
    this.#ticker = undefined;
  }

  /** Ends a thread, and puts its unanswered tasks back at the front of their queues. */
  #retire(thread: Thread): Promise<number> {
    clearTimeout(thread.idleTimer);
    this.#threads.delete(thread);
    for (const task of [...thread.tasks.values()].reverse()) this.#queueNamed(task.request.queue).unshift(task);
    thread.tasks.clear();
    this.#dispatch();
    return thread.worker.terminate();
  }
}

function runningTask({ tasks, runningId }: Thread): Task | undefined {
  return tasks.get(Atomics.load(runningId, 0));
}

const closedError = () => new Error("The worker pool is closed.");
