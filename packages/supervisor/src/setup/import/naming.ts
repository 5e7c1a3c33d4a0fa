import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "@docent/common/json";
import { clean } from "../../catalog/names.ts";
import { serverConfig } from "../../config/schema.ts";
import { isPerWindow } from "../../config/server-entry.ts";

/** A server of one client's, and its name in Docent's config. */
export interface Named {
  name: string;
  project?: string;
  as: string;
}

type Arriving = Omit<Named, "as"> & { entry: JsonObject };

/** Programs that fetch a package and run it. They run the latest, whether or not they are told to. */
const RUNNER = /(^|[/\\])(npx|bunx|pnpx|uvx)(\.cmd)?$/;

/** What an entry runs or connects to, without the differences that are only in how it is written. */
function essenceOf(entry: unknown): unknown {
  const server = serverConfig.safeParse(entry).data;
  if (!server) return entry;
  const { command = "", args, type, env, cwd, url, headers, oauth, prefix, disabled } = server;
  const packageAt = RUNNER.test(command) ? args.findIndex((word) => !word.startsWith("-")) : -1;
  const words = args.flatMap((word, index) => {
    if (index < packageAt && (word === "-y" || word === "--yes")) return [];
    return index === packageAt ? word.replace(/@latest$/, "") : word;
  });
  const kind = type === "sse" || type === "rest" ? type : undefined;
  return { command, words, kind, env, cwd, url, headers, oauth, prefix, disabled };
}

/** Whether Docent's server `as` can serve in place of one that arrives, with nothing else changed for anyone. */
function canJoin(as: string, existing: unknown, { name, project, entry }: Arriving, ofClient: Named[]): boolean {
  if (!isDeepStrictEqual(essenceOf(existing), essenceOf(entry))) return false;
  // A client that has the same server twice keeps both, and a project's stays apart from the one that it hides.
  const isOther = (other: Named) => other.name !== name || (other.project === undefined) !== (project === undefined);
  if (ofClient.some((other) => other.as === as && isOther(other))) return false;
  if (!isPerWindow(existing)) return !isPerWindow(entry);
  // Each window runs its own copy anyway, so another name would save nothing. In another project it is another program.
  const rules = serverConfig.safeParse(existing).data?.visibleTo ?? [{}];
  const isSameScope = rules.some((rule) => rule.project === project && !rule.disabled);
  return isSameScope && (as === name || as.startsWith(`${name}-`));
}

/**
 * Gives each server its name in Docent's config: that of an equal server there, or else its own, or where another has
 * that, one with its project or a number. `earlier` is what the same client has moved before.
 */
export function nameServers<Server extends Arriving>(
  arriving: Server[],
  configured: JsonObject,
  earlier: Named[],
): (Server & Named & { joins: boolean })[] {
  const taken = new Map(Object.entries(configured));
  const ofClient = [...earlier];
  const freeName = ({ name, project }: Arriving): string => {
    if (!taken.has(name)) return name;
    const isFree = (as: string) => !taken.has(as) && !arriving.some((other) => other.name === as);
    let as = `${name}-${project === undefined ? 2 : clean(basename(project))}`;
    for (let number = 2; !isFree(as); number++) as = `${name}-${number}`;
    return as;
  };
  return arriving.map((server) => {
    const equal = [server.name, ...taken.keys()].find((as) => canJoin(as, taken.get(as), server, ofClient));
    const as = equal ?? freeName(server);
    if (equal === undefined) taken.set(as, { ...server.entry, visibleTo: [{ project: server.project }] });
    ofClient.push({ ...server, as });
    return { ...server, as, joins: equal !== undefined };
  });
}
