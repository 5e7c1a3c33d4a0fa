import { roleOf } from "@docent/common/file-role";
import { grouped } from "@docent/common/lists";
import { type Definition, symbolId } from "../graph/graph.ts";
import { languageOf } from "../languages/registry.ts";
import { canSketch } from "../languages/sketch/sketch.ts";
import { CLIENTS } from "./clients/list.ts";
import { shownPath } from "./paths.ts";
import { RequestRun, type Sent } from "./request-run.ts";
import type { Route } from "./routes.ts";
import type { Place } from "./running/call.ts";
import type { Sources } from "./running/sources.ts";
import { HOLE, hasHole } from "./running/texts.ts";
import type { Closure } from "./running/values.ts";

/** So many layers of wrappers, generated clients and hooks are followed outwards from a client's call. */
export const MAX_LAYERS = 6;
const MAX_THIN_STATEMENTS = 30;
const NAMES_A_PATH = /url|uri|path|endpoint|route|resource|prefix/i;

/** A line of code that sends a request, itself or through a wrapper. */
export interface Request {
  /** Undefined where it is only known at run time. */
  method: string | undefined;
  /** A path or a whole URL. A part that is only known at run time is written `{?name}`. */
  url: string;
  place: Place;
  isGuess: boolean;
  /** It calls a function that already knows the whole request, such as a generated client's method. */
  isIndirect: boolean;
  /** It lies in a method that several clients inherit, each with a path of its own. */
  isShared?: boolean;
}

export interface Requests {
  requests: Request[];
  unfinished: string[];
}

/** The requests that a repository's code sends, its tests' included. `routes` tells registrations from calls. */
export async function readRequests(sources: Sources, routes: Route[]): Promise<Requests> {
  const run = new RequestRun(sources, CLIENTS, routes);
  const registrations = new Set(routes.map(({ place }) => placeKey(place)));
  const linesByFile = await linesWithSigns(sources);
  const sentByFile = new Map<string, Sent[]>();
  const thin = new Set<string>();
  let paths = [...linesByFile.keys()];
  for (let layer = 0; paths.length > 0 && layer < MAX_LAYERS; layer++) {
    const wrappers: Closure[] = [];
    for (const path of paths) {
      const all = await run.readFile(path, linesByFile.get(path) ?? []);
      const sent = all.filter(({ way }) => !way.some((place) => registrations.has(placeKey(place))));
      sentByFile.set(path, sent);
      for (const [start, own] of grouped(sent, (one) => one.start)) {
        if (start && !run.wrappers.has(start.code) && isWrapper(start, own, thin)) wrappers.push(start);
      }
    }
    for (const { code } of wrappers) run.wrappers.add(code);
    const users = await sources.usersOf(await definitionsOf(wrappers, sources));
    const readable = users.filter(({ path }) => isReadable(path));
    for (const { path, line } of readable) linesByFile.set(path, [...(linesByFile.get(path) ?? []), line]);
    paths = [...new Set(readable.map(({ path }) => path))];
  }
  return {
    requests: requestsOf([...sentByFile.values()].flat()),
    unfinished: [...new Set([...run.unfinished, ...paths])],
  };
}

const isReadable = (path: string) =>
  ["source", "example", "test"].includes(roleOf(path)) && canSketch(languageOf(path)) && !path.includes(".min.");

async function linesWithSigns(sources: Sources): Promise<Map<string, number[]>> {
  const found = new Map<string, number[]>();
  for (const path of sources.paths.filter(isReadable)) {
    const signs = await sources.signsIn(
      path,
      CLIENTS.filter(({ files }) => files.test(path)).map(({ sign }) => sign),
    );
    if (signs.length === 0) continue;
    const lines = (await sources.textOf(path)).split("\n");
    // A call's first argument may stand in the next line.
    const hasSign = (at: number) =>
      signs.some((sign) => sign.test(`${lines[at]}\n${lines[at + 1] ?? ""}`.slice(0, 1000)));
    found.set(
      path,
      lines.flatMap((_, at) => (hasSign(at) ? [at + 1, at + 2] : [])),
    );
  }
  return found;
}

/** Whether the caller of the function that was run decides the path or the method, and not only a parameter's value. */
function isOpen({ method, url }: Sent): boolean {
  const path = url.split(/(?<!\{)\?/, 1)[0] ?? "";
  const holes = [...path.matchAll(HOLE)].filter(([, isGiven]) => isGiven);
  const lacksPath = !/\/[\w.-]+/.test(path.replace(/^https?:\/\/[^/]*/, "").replace(HOLE, "")) && !/^\w/.test(path);
  const isPathGiven = holes.some(({ 2: name = "", index }) => lacksPath || (index > 0 && NAMES_A_PATH.test(name)));
  return isPathGiven || method.includes("{?!");
}

/**
 * A function whose callers are callers of the endpoint too: it leaves the request to them, or it is the first to know
 * the request and does little else. `thin` collects the calls in those of the second kind.
 */
function isWrapper({ code }: Closure, sent: Sent[], thin: Set<string>): boolean {
  if (sent.some(isOpen)) return true;
  const [call, another] = new Set(sent.flatMap(({ way }) => way.slice(0, 1).map(placeKey)));
  const isTest = sent.some(({ way }) => roleOf(way[0]?.path ?? "") === "test");
  const isOnThin = sent.some(({ way }) => way.slice(1).some((place) => thin.has(placeKey(place))));
  if (!call || another || isTest || isOnThin || code.body.length > MAX_THIN_STATEMENTS) return false;
  thin.add(call);
  return true;
}

const placeKey = ({ path, line }: Place) => `${line} ${path}`;

async function definitionsOf(wrappers: Closure[], sources: Sources): Promise<Definition[]> {
  const definitions: Definition[] = [];
  for (const {
    code,
    scope: { path },
  } of wrappers) {
    const symbols = (await sources.factsOf(path))?.symbols ?? [];
    const index = symbols.findLastIndex(({ line, name }) => line === code.line && (code.name ?? name) === name);
    const symbol = symbols[index];
    if (symbol) definitions.push({ id: symbolId(path, index), path, index, symbol });
  }
  return definitions;
}

function requestsOf(all: Sent[]): Request[] {
  const known = all.filter((sent) => !isOpen(sent));
  const starts = new Set(known.flatMap(({ way }) => way.slice(0, 1).map(placeKey)));
  const passed = new Set(all.flatMap(({ way }) => way.slice(1).map(placeKey)));
  const takesPath = ({ start }: Sent) => start?.code.parameters.some(({ name }) => NAMES_A_PATH.test(name));
  const bySelf = new Set(
    all.filter((sent) => isOpen(sent) && !takesPath(sent)).flatMap(({ way }) => way.slice(0, 1).map(placeKey)),
  );
  const requests = new Map<string, Request>();
  for (const sent of all) {
    const { method, url, way, isGuess } = sent;
    const [place] = way;
    // What is left open is told at the outermost call, which is all that is known of it.
    if (!place || (isOpen(sent) && passed.has(placeKey(place)))) continue;
    const isIndirect = way.slice(1).some((inner) => starts.has(placeKey(inner)));
    const request = { method: hasHole(method) ? undefined : method, url: shownPath(url), place, isGuess, isIndirect };
    // A method that several clients inherit knows its path only when one of them calls it.
    const inherited = way.slice(1, 2).filter((inner) => !isOpen(sent) && bySelf.has(placeKey(inner)));
    for (const one of [
      request,
      ...inherited.map((inner) => ({ ...request, place: inner, isIndirect: false, isShared: true })),
    ]) {
      requests.set(`${placeKey(one.place)} ${one.method} ${one.url}`, one);
    }
  }
  return [...requests.values()];
}
