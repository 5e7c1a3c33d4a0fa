import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/** A line of the supervisor's log at the level "error" or "fatal". */
const ERROR_LINE = /^\{"level":[56]0,.*/gm;
/** A message and the stack trace below it. */
const STACK_TRACE = /^.*(?:\n[ \t]+at .*)+/gm;
/** A frame in one of Docent's bundles. A mock server's or a library's trace has none. */
const OWN_FRAME = /\/dist\/(docent|bridge|[\w-]+-(daemon|worker|[A-Z0-9]{8}))\.c?js:\d/;
const CRASH_OR_WARNING = /^(FATAL ERROR: |\(node:\d+\) MaxListenersExceededWarning).*/gm;

/** The errors in a folder of logs, each after its file's name. */
export function errorsInLogs(folder) {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder).flatMap((name) => {
    const text = readFileSync(join(folder, name), "utf8");
    const traces = (text.match(STACK_TRACE) ?? []).filter((trace) => OWN_FRAME.test(trace));
    const errors = [...(text.match(ERROR_LINE) ?? []), ...traces, ...(text.match(CRASH_OR_WARNING) ?? [])];
    return errors.map((error) => `${name}: ${error}`);
  });
}
