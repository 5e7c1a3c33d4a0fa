import { canonicalPath } from "@docent/common/paths";
import { acceptsConnections } from "../../processes/ports.ts";
import { type ProcessInfo, processes } from "../../processes/table.ts";
import type { RegistryEntry } from "../../registry/entry.ts";
import { whileAll } from "../../supervision/deadline.ts";
import type { Timings } from "../../supervision/timings.ts";
import { type ApiLink, get, SOURCES_ROUTE } from "../rest/http.ts";
import { anySources } from "../rest/shapes.ts";

export interface Identified {
  entry: RegistryEntry;
  process: ProcessInfo;
  link: ApiLink;
  answered: boolean;
  /** The pid is known to be this daemon, so it may be signalled. */
  proven: boolean;
}

/** The daemon that an entry names, unless its pid or port has gone to another program by now. */
export async function identify(
  entry: RegistryEntry,
  timings: Timings,
  signal: AbortSignal,
): Promise<Identified | undefined> {
  const process = processes.get(entry.pid);
  const ownsPort = process && processes.listensOn(entry.pid, entry.port);
  if (!process || ownsPort === false) return undefined;
  const inProject = () => canonicalPath(processes.folderOf(entry.pid) ?? "/", "/") === entry.path;

  for (const host of entry.hosts) {
    if (!(await acceptsConnections(host, entry.port, timings.portProbeMs))) continue;
    const link = { host, port: entry.port };
    const timeout = AbortSignal.timeout(timings.probeTimeoutMs);
    const reply = await whileAll([signal, timeout], (either) => get(link, SOURCES_ROUTE, either)).catch(
      () => undefined,
    );
    const answered = anySources.safeParse(reply?.body).success;
    // One that is silent or failing may be busy or frozen, if it runs in the project's folder.
    const troubled = reply ? reply.status >= 500 : timeout.aborted;
    if (answered || (troubled && inProject()))
      return { entry, process, link, answered: reply !== undefined, proven: ownsPort === true };
  }
  return undefined;
}
