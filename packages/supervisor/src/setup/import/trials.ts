import { homedir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { fetchWith } from "@docent/common/net/fetch";
import { HttpClient } from "@docent/common/net/http";
import { docentPaths, expandHome } from "@docent/common/paths";
import { discoverOAuthServerInfo, extractWWWAuthenticateParams } from "@modelcontextprotocol/client";
import { effectiveEnvironment, withoutInherited } from "../../config/env-file.ts";
import type { ServerConfig } from "../../config/schema.ts";
import { tryServer } from "../trial.ts";
import { expanded } from "./entry.ts";
import { isCurrentProject } from "./found.ts";
import type { Moving, Plan, Staying } from "./plan.ts";
import { usesMcpRemote } from "./remote-entry.ts";
import { perWindow, WORKS_ON_ROOTS } from "./sharing.ts";

const TRIAL_MS = 10_000;
const ROOTS_WAIT_MS = 700;
const PROBE_MS = 5000;
const CLOSED = "its login takes only clients that were registered beforehand, and Docent is none";

function asksForRoots({ command = "", args, cwd = homedir(), env, inheritEnv }: ServerConfig): Promise<boolean> {
  const around = inheritEnv === false ? withoutInherited(docentPaths(), process.env) : process.env;
  const start = { command: expandHome(command), args, cwd: expandHome(cwd), env: { ...around, ...env } };
  const asked = tryServer(start, { timeoutMs: TRIAL_MS, wholeTree: true }, ({ askedForRoots }) =>
    Promise.race([askedForRoots.then(() => true), sleep(ROOTS_WAIT_MS, false)]),
  );
  return asked.catch(() => false);
}

/** Whether a remote server wants a login that Docent could not get, since its service registers no new clients. */
async function isClosedToNewClients({ url = "", headers, type, oauth }: ServerConfig): Promise<boolean> {
  if (oauth?.clientId || Object.keys(headers).some((name) => /auth|key|token/i.test(name))) return false;
  const signal = AbortSignal.timeout(PROBE_MS);
  const send = fetchWith(new HttpClient({ env: effectiveEnvironment(docentPaths()) }));
  const fetchFn: typeof send = (target, init) => send(target, { ...init, signal });
  const body = type === "sse" ? undefined : JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });
  const sent = { "content-type": "application/json", accept: "application/json, text/event-stream", ...headers };
  const reply = await fetchFn(url, { method: body ? "POST" : "GET", body, headers: sent });
  await reply.body?.cancel();
  if (reply.status !== 401 && reply.status !== 403) return false;
  const { resourceMetadataUrl } = extractWWWAuthenticateParams(reply);
  const { authorizationServerMetadata } = await discoverOAuthServerInfo(url, { resourceMetadataUrl, fetchFn });
  return authorizationServerMetadata !== undefined && !authorizationServerMetadata.registration_endpoint;
}

async function afterTrial(moving: Moving): Promise<Moving | Staying> {
  const { name, project, entry } = moving;
  const server = expanded(entry);
  if (!server || server.disabled || moving.joins) return moving;
  // This shell's variables must not go to another project's server.
  if (moving.notShared && project !== undefined && !isCurrentProject(project)) return moving;
  if (server.url) {
    // One that cannot be reached now is no worse off under Docent.
    const isClosed = await isClosedToNewClients(server).catch(() => false);
    return isClosed ? { name, project, stays: CLOSED } : moving;
  }
  if (moving.notShared || usesMcpRemote(entry) || !(await asksForRoots(server))) return moving;
  return { ...moving, entry: perWindow(entry), notShared: WORKS_ON_ROOTS };
}

/** Tries each new server once, for what its entry does not show. This is for after the user has agreed. */
export async function afterTrials(plan: Plan): Promise<Plan> {
  const tried = await Promise.all(plan.moving.map(afterTrial));
  const refused = tried.flatMap((each) => ("entry" in each ? [] : each));
  return { ...plan, moving: tried.filter((each) => "entry" in each), staying: [...plan.staying, ...refused] };
}
