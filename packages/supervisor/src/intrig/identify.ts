import type { Timings } from "../config/timings.ts";
import { acceptsConnections } from "../processes/ports.ts";
import { type ProcessInfo, processes } from "../processes/table.ts";
import { Deadline } from "../supervision/deadline.ts";
import { LOCALHOST } from "./registry/entry.ts";
import type { Registry } from "./registry/registry.ts";
import { type ApiLink, get, SOURCES_ROUTE } from "./rest/http.ts";
import { anySources } from "./rest/shapes.ts";
import { type Evidence, verdictOn } from "./verdict.ts";

/** What is remembered of a project's last registry entry. */
export interface LastSeen {
  port: number;
  file: string;
}

export interface IntrigProject {
  path: string;
  registry: Registry;
  lastSeen(): LastSeen | undefined;
}

export interface Identified {
  /** Its registry file, which may have gone. */
  file: string;
  process: ProcessInfo;
  link: ApiLink;
  answered: boolean;
  /** The pid is known to be this daemon, so it may be signalled. */
  proven: boolean;
}

/** Where a daemon may be listening. */
interface Candidate extends LastSeen {
  hosts: string[];
  pid?: number;
}

/** The project's running daemon. An entry's pid and port may have gone to another program by now. */
export async function findDaemon(
  project: IntrigProject,
  timings: Timings,
  signal: AbortSignal,
): Promise<Identified | undefined> {
  project.registry.scan();
  const entries = project.registry.entries.filter(({ path }) => path === project.path);
  const last = project.lastSeen();
  // A temp cleaner may have taken the entry of a daemon that still runs.
  const candidates = entries.length === 0 && last ? [{ ...last, hosts: LOCALHOST }] : entries;
  for (const candidate of candidates) {
    const found = await identify(project, candidate, timings, signal);
    if (found) return found;
  }
  return undefined;
}

async function identify(
  project: IntrigProject,
  candidate: Candidate,
  timings: Timings,
  signal: AbortSignal,
): Promise<Identified | undefined> {
  for (const host of candidate.hosts) {
    if (!(await acceptsConnections(host, candidate.port, timings.portProbeMs))) continue;
    const { process, entryPid } = holderOf(project, candidate);
    if (!process) return undefined;
    const folder = processes.folderOf(process.pid);
    if (isAnotherProjects(project, process.pid, candidate.port, folder)) return undefined;

    const link = { host, port: candidate.port };
    const answer = await askForSources(link, timings.probeTimeoutMs, signal);
    const verdict = verdictOn({ entryPid, inProject: folder === project.path, answer });
    if (verdict === "stranger") continue;
    return { file: candidate.file, process, link, answered: answer !== "silence", proven: verdict === "proven" };
  }
  return undefined;
}

/** The process that the entry names, or else one in the project's folder that holds the port. */
function holderOf(
  project: IntrigProject,
  { pid, port }: Candidate,
): { process?: ProcessInfo } & Pick<Evidence, "entryPid"> {
  const named = pid === undefined ? undefined : processes.get(pid);
  const listens = named ? processes.listensOn(named.pid, port) : false;
  if (listens === true) return { process: named, entryPid: "holds the port" };
  if (listens === undefined) return { process: named, entryPid: "unknown" };
  const holder = processes.workingIn(project.path).find((each) => processes.listensOn(each, port));
  return { process: holder === undefined ? undefined : processes.get(holder), entryPid: "does not" };
}

/** Where the entries of two projects name one daemon, its folder tells whose it is, or else the newer entry. */
function isAnotherProjects({ path, registry }: IntrigProject, pid: number, port: number, folder?: string): boolean {
  const claims = registry.entries.filter((entry) => entry.pid === pid && entry.port === port);
  const owner = claims.find((entry) => entry.path === folder) ?? claims[0];
  return owner !== undefined && owner.path !== path;
}

async function askForSources(link: ApiLink, timeoutMs: number, signal: AbortSignal): Promise<Evidence["answer"]> {
  const deadline = new Deadline(timeoutMs, signal);
  const reply = await get(link, SOURCES_ROUTE, deadline.signal).catch(() => undefined);
  deadline.end();
  if (!reply) return deadline.expired ? "silence" : "something else";
  if (reply.status >= 500) return "server error";
  if (reply.status !== 200 || !anySources.safeParse(reply.body).success) return "something else";
  return Array.isArray(reply.body) && reply.body.length === 0 ? "empty list" : "sources";
}
