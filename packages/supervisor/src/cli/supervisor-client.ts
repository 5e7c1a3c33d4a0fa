import { setTimeout as sleep } from "node:timers/promises";
import { DocentError, messageOf, parseErrorText } from "@docent/common/errors";
import { isObject, type JsonObject } from "@docent/common/json";
import { reachSupervisor } from "@docent/common/launch/launcher";
import { docentPaths } from "@docent/common/paths";
import { FOLDER_HEADER } from "@docent/common/wire/bridge-protocol";
import { healthOf, socketRequest } from "../lifecycle/socket-request.ts";
import { replaceIfOutdated } from "../lifecycle/upgrade.ts";
import type { Status } from "../serving/status.ts";
import { clearProgress } from "./output.ts";

const STATUS_TIMEOUT_MS = 5000;
const POLL_MS = 150;

export const paths = docentPaths();

let upgradeCheck: Promise<void> | undefined;

export async function ensureSupervisor(): Promise<void> {
  upgradeCheck ??= replaceIfOutdated(paths);
  await upgradeCheck;
  await reachSupervisor(paths, () => healthOf(paths));
}

/** Asks the supervisor, starting one if need be. A failure is thrown with its code. */
export async function request(path: string, body?: object, signal?: AbortSignal): Promise<JsonObject> {
  await ensureSupervisor();
  const headers = { [FOLDER_HEADER]: encodeURIComponent(process.cwd()) };
  const reply = await socketRequest(paths, path, { body, headers, signal }).catch((error) => {
    throw new DocentError(
      "OUTCOME_UNKNOWN",
      `The supervisor ended during the call (${messageOf(error)}). See \`docent logs\`.`,
    );
  });
  const answer = isObject(reply.body) ? reply.body : {};
  if (reply.status === 200) return answer;
  throw parseErrorText(String(answer.error)) ?? new Error(String(answer.error));
}

export interface Reply {
  text: string;
  data: JsonObject;
  result: JsonObject;
}

function replyOf({ result }: JsonObject): Reply {
  const whole = isObject(result) ? result : {};
  const parts = Array.isArray(whole.content) ? whole.content.filter(isObject) : [];
  const text = parts
    .map((part) => part.text ?? `[${part.type}: ${part.uri ?? part.mimeType ?? "see --json"}]`)
    .join("\n");
  return { text, data: isObject(whole.structuredContent) ? whole.structuredContent : {}, result: whole };
}

export async function callTool(name: string, args: unknown): Promise<Reply> {
  return replyOf(await request(`/mcp/tools/${encodeURIComponent(name)}`, { arguments: args }));
}

export async function callAction(
  name: `${"api" | "code" | "scraper"}/${string}`,
  args: JsonObject,
): Promise<JsonObject> {
  return replyOf(await request(`/actions/${name}`, { arguments: args })).data;
}

/** Never starts a supervisor. Undefined where none answers. */
export async function readStatus(): Promise<Status | undefined> {
  const reply = await socketRequest(paths, "/status", { signal: AbortSignal.timeout(STATUS_TIMEOUT_MS) }).catch(
    () => undefined,
  );
  const isStatus = (body: unknown): body is Status => isObject(body) && Array.isArray(body.daemons);
  return isStatus(reply?.body) ? reply.body : undefined;
}

/** Shows the status to `show` again and again, until `work` is done. */
export async function whileWatching<T>(work: Promise<T>, show: (status: Status) => void): Promise<T> {
  const done = work.then(
    () => true,
    () => true,
  );
  while (!(await Promise.race([done, sleep(POLL_MS, false)]))) {
    const status = process.stderr.isTTY ? await readStatus() : undefined;
    if (status) show(status);
  }
  clearProgress();
  return work;
}
