import { setFlagsFromString } from "node:v8";
import { parentPort } from "node:worker_threads";
import { DocentError, messageOf } from "@docent/common/errors";
import { type TaskName, tasks } from "../workers/tasks.ts";

// Inlining the converter's recursive walks costs the compiler more CPU time than a crawl wins back.
setFlagsFromString("--no-turbo-inlining");

// Replies carry no id, so they must leave in the order in which the tasks came.
let previous = Promise.resolve();

parentPort?.on("message", ({ name, input }: { name: TaskName; input: never }) => {
  previous = previous.then(async () => {
    try {
      parentPort?.postMessage({ output: await tasks[name](input) });
    } catch (error) {
      parentPort?.postMessage({ error: messageOf(error), code: error instanceof DocentError ? error.code : undefined });
    }
  });
});
