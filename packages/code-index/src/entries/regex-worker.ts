import { serveTasks } from "@docent/common/workers/serve";
import { placesOfRegex } from "../query/answers/text/places.ts";
import type { RegexTasks } from "../query/answers/text/regex-threads.ts";

serveTasks({ placesOfRegex } satisfies RegexTasks);
