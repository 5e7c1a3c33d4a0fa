import { entryFile } from "@docent/common/install";
import { WorkerPool } from "@docent/common/workers/pool";
import type { tasks } from "./tasks.ts";

export type TaskWorker = WorkerPool<typeof tasks>;

// V8 sizes its heap by these, so they keep a usual crawl small as well as bounding a hostile page.
const resourceLimits = { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 1024, stackSizeMb: 8 };

export const startWorker = (): TaskWorker =>
  new WorkerPool({ entry: entryFile("scraper-worker"), maxThreads: 1, resourceLimits });
