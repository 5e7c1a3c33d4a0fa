import { isObject, tryParseJson } from "@docent/common/json";

const LEVELS: Record<string, string> = { 30: "info", 40: "warn", 50: "error", 60: "fatal" };

/** A pino line for a person to read. Any other line stays as it is. */
export function readableLine(line: string): string {
  const entry = tryParseJson(line);
  if (!isObject(entry) || typeof entry.time !== "number" || typeof entry.msg !== "string") return line;
  const level = (LEVELS[String(entry.level)] ?? "debug").padEnd(5);
  return `${new Date(entry.time).toISOString()} ${level} ${entry.msg}${entry.cause ? `: ${entry.cause}` : ""}`;
}
