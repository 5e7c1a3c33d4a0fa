import { existsSync, readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { DocentError } from "@docent/common/errors";
import { isObject, tryParseJson } from "@docent/common/json";
import { supervisorLog } from "@docent/common/launch/records";
import { readFrom, sizeOf } from "../../logs/capped-file.ts";
import { daemonLogFile } from "../../logs/daemon-log.ts";
import { readableLine } from "../../logs/readable.ts";
import { paths, readStatus } from "../../operations/supervisor-client.ts";
import { baseId } from "../../supervision/ids.ts";
import { harmless, type JsonOption } from "../output.ts";

const FOLLOW_MS = 200;

/** Found on disk, since logs are wanted most when nothing runs. */
async function logOf(daemon: string): Promise<string> {
  const name = baseId(daemon);
  const files = ["", "intrig:", "openapi:", "docent:"].map((kind) => daemonLogFile(paths, kind + name));
  const found = files.find((file) => existsSync(file));
  if (found) return found;
  const ids = (await readStatus())?.daemons.map(({ id }) => id) ?? [];
  const silent = ids.find((id) => id === name || id.endsWith(`:${name}`));
  if (silent) return daemonLogFile(paths, silent);
  const onDisk = existsSync(paths.logs)
    ? readdirSync(paths.logs).flatMap((file) => /^daemon-(.*)\.log$/.exec(file)?.[1] ?? [])
    : [];
  throw new DocentError(
    "RESOURCE_NOT_FOUND",
    `"${daemon}" has no log. There are: ${(ids.length > 0 ? ids : onDisk).join(", ") || "none yet"}.`,
  );
}

export async function logs(
  daemon: string | undefined,
  options: JsonOption & { follow?: boolean; lines: number },
): Promise<void> {
  const file = daemon === undefined ? supervisorLog(paths) : await logOf(daemon);
  const asJson = (line: string) => (isObject(tryParseJson(line)) ? line : JSON.stringify({ msg: line }));
  const show = (text: string, limit?: number) => {
    const lines = text
      .split("\n")
      .filter(Boolean)
      .slice(-(limit ?? 0));
    for (const line of lines) console.log(options.json ? asJson(line) : harmless(readableLine(line)));
  };
  let text = readFrom(file, 0);
  show(readFrom(`${file}.1`, 0) + text, options.lines);
  for (let offset = Buffer.byteLength(text); options.follow; offset += Buffer.byteLength(text)) {
    await sleep(FOLLOW_MS);
    if (sizeOf(file) < offset) offset = 0;
    text = sizeOf(file) > offset ? readFrom(file, offset) : "";
    show(text);
  }
}
