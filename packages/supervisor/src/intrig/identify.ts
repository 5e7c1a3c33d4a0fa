import type { Timings } from "../config/timings.ts";
import { acceptsConnections } from "../processes/ports.ts";
import { type ProcessInfo, processes } from "../processes/table.ts";
import { whileAll } from "../supervision/deadline.ts";
import { LOCALHOST } from "./registry/entry.ts";
import type { Registry } from "./registry/registry.ts";
import { type ApiLink, get, SOURCES_ROUTE } from "./rest/http.ts";
import { anySources } from "./rest/shapes.ts";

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

interface Lead extends LastSeen {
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
  const leads = entries.length === 0 && last ? [{ ...last, hosts: LOCALHOST }] : entries;
  for (const lead of leads) {
    const found = await identify(project, lead, timings, signal);
    if (found) return found;
  }
  return undefined;
}

/** The process that holds the port, if the entry names it or it works in the project's folder. */
function holderOf({ path, registry }: IntrigProject, { pid, port }: Lead) {
  const ownsPort = pid !== undefined && processes.get(pid) ? processes.listensOn(pid, port) : false;
  const holder =
    ownsPort === false ? processes.workingIn(path).find((each) => processes.listensOn(each, port) === true) : pid;
  const process = holder === undefined ? undefined : processes.get(holder);
  if (!process) return undefined;
  const folder = processes.folderOf(process.pid);
  const claims = registry.entries.filter((entry) => entry.pid === process.pid && entry.port === port);
  // Where the entries of two projects name one daemon, its folder tells whose it is, or else the newer entry.
  const owner = claims.find((entry) => entry.path === folder) ?? claims[0];
  if (owner && owner.path !== path) return undefined;
  return { process, isNamed: ownsPort !== false, inProject: folder === path, proven: ownsPort !== undefined };
}

async function identify(
  project: IntrigProject,
  lead: Lead,
  timings: Timings,
  signal: AbortSignal,
): Promise<Identified | undefined> {
  for (const host of lead.hosts) {
    if (!(await acceptsConnections(host, lead.port, timings.portProbeMs))) continue;
    const holder = holderOf(project, lead);
    if (!holder) return undefined;
    const { process, isNamed, inProject, proven } = holder;
    const link = { host, port: lead.port };
    const timeout = AbortSignal.timeout(timings.probeTimeoutMs);
    const ask = (either: AbortSignal) => get(link, SOURCES_ROUTE, either);
    const reply = await whileAll([signal, timeout], ask).catch(() => undefined);
    const sources = reply?.status === 200 ? anySources.safeParse(reply.body).data?.sources : undefined;
    // Any program may answer with an empty list, and a daemon that is silent or failing may be busy or frozen.
    const isPlausible = reply ? sources !== undefined || reply.status >= 500 : timeout.aborted;
    const isBare = Array.isArray(reply?.body) && sources?.length === 0;
    if ((sources && !isBare) || (isPlausible && isNamed && inProject))
      return { file: lead.file, process, link, answered: reply !== undefined, proven };
  }
  return undefined;
}
