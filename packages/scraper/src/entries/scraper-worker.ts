import { setFlagsFromString } from "node:v8";
import { serveTasks } from "@docent/common/workers/serve";
import { tasks } from "../workers/tasks.ts";

// Inlining the converter's recursive walks costs the compiler more CPU time than a crawl wins back.
setFlagsFromString("--no-turbo-inlining");

serveTasks(tasks);
