import { supervisorLog } from "@docent/common/launch/records";
import type { Paths } from "@docent/common/paths";
import { type Logger, pino } from "pino";
import { appendCapped } from "./capped-file.ts";
import { readableLine } from "./readable.ts";

/** Written at once and not buffered, so that a crash loses no line. */
export function createLogger(paths: Paths, redact: (text: string) => string, foreground: boolean): Logger {
  const write = (line: string) => {
    appendCapped(supervisorLog(paths), redact(line));
    if (foreground) console.error(readableLine(redact(line)));
  };
  return pino({ base: { pid: process.pid } }, { write });
}
