import { setImmediate as receiveMessages } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { sendError, type TaskReply, type TaskRequest, type Tasks } from "./protocol.ts";

type Received = TaskRequest & { input: never };

/** Runs a `WorkerPool`'s tasks on this thread, one at a time. Queues take turns, and a new queue goes next. */
export function serveTasks(tasks: Tasks): void {
  // The pool reads the running task's id from here, even while this thread is stuck or after it has died.
  const runningId: Int32Array = workerData;
  const waiting: Received[] = [];
  const lastServed = new Map<string, number>();
  let turn = 0;
  let isWorking = false;

  function takeNext(): Received | undefined {
    const turns = waiting.map(({ queue }) => lastServed.get(queue) ?? 0);
    const [next] = waiting.splice(turns.indexOf(Math.min(...turns)), 1);
    if (next) lastServed.set(next.queue, ++turn);
    return next;
  }

  async function work(): Promise<void> {
    isWorking = true;
    for (let request = takeNext(); request; request = takeNext()) {
      const { id, name, input } = request;
      Atomics.store(runningId, 0, id);
      try {
        parentPort?.postMessage({ id, output: await tasks[name]?.(input) });
      } catch (error) {
        parentPort?.postMessage({ id, failure: sendError(error) } satisfies TaskReply);
      }
      Atomics.store(runningId, 0, 0);
      await receiveMessages();
    }
    lastServed.clear();
    isWorking = false;
  }

  parentPort?.on("message", (request: Received) => {
    waiting.push(request);
    if (!isWorking) void work();
  });
}
