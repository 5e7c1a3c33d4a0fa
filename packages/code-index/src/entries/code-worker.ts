import { parentPort } from "node:worker_threads";
import { analyse, type Job } from "../indexing/analyse.ts";

// Replies keep the order of the jobs, so that the pool knows which one ended the thread.
let turn = Promise.resolve();
parentPort?.on("message", (job: Job) => {
  turn = turn.then(async () => parentPort?.postMessage(await analyse(job)));
});
