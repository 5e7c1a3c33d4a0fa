import { isCallable, type Spot } from "./spot.ts";

const ROUTE_MARK =
  /^(?:(?:Http)?(?:get|post|put|patch|delete|head|options)|(?:api_)?route|websocket|api_view|\w+Mapping|Path)$/i;
const COMMAND_MARK = /^(?:command|group|task|shared_task|Scheduled|Cron|\w*Listener|receiver|on_event)$/;

/** Why code is run from outside the program, if its own lines show that. `marks` are its decorators' names. */
export function entryKindOf({ path, definition, label }: Spot, marks: string[]): string | undefined {
  if (label) return label.kind;
  if (!definition) return "top-level code";
  if (!isCallable(definition.symbol)) return undefined;
  if (/^main$/i.test(definition.symbol.name)) return "main";
  if (definition.symbol.name === "init" && path.endsWith(".go")) return "top-level code";
  if (marks.some((mark) => ROUTE_MARK.test(mark))) return "route";
  return marks.some((mark) => COMMAND_MARK.test(mark)) ? "handler" : undefined;
}

/** A library's interface, a framework's hook, or dead code. */
export const UNCALLED = "no known caller in the product's code";
