import { serveTasks } from "@docent/common/workers/serve";
import { analyse } from "../indexing/analyse.ts";
import type { CodeTasks } from "../indexing/on-threads.ts";
import { sketchFile } from "../languages/sketch/sketch.ts";

serveTasks({ analyse, sketchFile } satisfies CodeTasks);
