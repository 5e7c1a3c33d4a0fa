import { allIn, type CallCode } from "../../../languages/sketch/code.ts";
import { fromBraces, joinPaths } from "../../paths.ts";
import { argumentOf } from "../../running/call.ts";
import { evaluateItems } from "../../running/evaluate.ts";
import type { Module } from "../../running/modules.ts";
import type { Run } from "../../running/run.ts";
import { holeFor, knownText, textOf } from "../../running/texts.ts";
import { serviceOf } from "../../services.ts";
import { type Rewrites, spelled } from "./aspnet-rewrites.ts";

/** A method of a controller, by the names that a conventional route knows it by. */
export interface Action {
  controller: string;
  name: string;
  area?: string;
  /** In small letters. */
  parameters: string[];
}

/** A route such as `{controller=Home}/{action=Index}/{id?}`, which serves every action without a route of its own. */
interface Convention {
  pattern: string;
  /** An optional parameter's default is empty. */
  defaults: Map<string, string>;
  isWebApi: boolean;
}

const SIGN = /\b(?:Map(?:Default|Area)?ControllerRoute|Map(?:Http|Area)?Route|UseMvcWithDefaultRoute)\(/;
const USUAL_PATTERN = "{controller=Home}/{action=Index}/{id?}";
const PARAMETER = /^\{(\w+)(?::[^=?]*)?(?:=(.*)|(\?))?\}$/;

const known = new WeakMap<Run, Map<string, Convention[]>>();

/** A project without any may be a library, and then only the end of a path is known. */
export async function conventionsIn(service: string, isWebApi: boolean, run: Run): Promise<Convention[]> {
  const byService = known.get(run) ?? (await readConventions(run));
  known.set(run, byService);
  const own = byService.get(service)?.filter((one) => one.isWebApi === isWebApi);
  const unknown = { pattern: `${holeFor("route")}/{controller}/{action}`, defaults: new Map(), isWebApi };
  return own ?? (byService.size > 0 && !isWebApi ? [unknown] : []);
}

async function readConventions(run: Run): Promise<Map<string, Convention[]>> {
  const { sources } = run;
  const byService = new Map<string, Convention[]>();
  for (const path of sources.paths.filter((one) => one.endsWith(".cs"))) {
    const module = (await sources.signsIn(path, [SIGN])).length > 0 ? await run.module(path) : undefined;
    if (!module) continue;
    const service = serviceOf(path, sources.paths);
    for (const code of allIn(module.code)) {
      if (code.is !== "call" || code.callee.is !== "member" || !SIGN.test(`${code.callee.name}(`)) continue;
      byService.set(service, [...(byService.get(service) ?? []), await conventionOf(code, code.callee.name, module)]);
    }
  }
  return byService;
}

async function conventionOf(code: CallCode, name: string, { scope, run }: Module): Promise<Convention> {
  const given = await evaluateItems(code.args, scope, run);
  const at = name.includes("Area") ? 2 : 1;
  const table = argumentOf(given, at + 1, "defaults");
  const entries = table?.is === "table" ? [...table.entries] : [];
  const defaults = new Map(entries.map(([key, value]) => [key.toLowerCase(), knownText(value) ?? ""]));
  if (at === 2) defaults.set("area", textOf(argumentOf(given, 1, "areaName")));
  const pattern = textOf(argumentOf(given, at, "pattern", "template", "url", "routeTemplate"), USUAL_PATTERN);
  return { pattern, defaults, isWebApi: name === "MapHttpRoute" };
}

export function conventionalPaths(conventions: Convention[], action: Action, rewrites: Rewrites): string[] {
  return conventions.flatMap((convention) => pathsBy(convention, action, rewrites));
}

/** The whole path, and those that leave out the segments at its end that have their defaults. */
function pathsBy({ pattern, defaults, isWebApi }: Convention, action: Action, { constraints }: Rewrites): string[] {
  const values = new Map([
    ["controller", action.controller],
    ["action", action.name],
    ["area", action.area ?? ""],
  ]);
  const isSame = (a = "", b = "") => a.toLowerCase() === b.toLowerCase();
  for (const [key, value] of values) {
    const isInPattern = pattern.includes(`{${key}`);
    const goesByVerb = isWebApi && key === "action" && !defaults.has(key);
    if (isInPattern ? value === "" : !goesByVerb && !isSame(defaults.get(key), value)) return [];
  }
  const segments = pattern.split("/").flatMap((segment) => {
    const [, key = "", written, optional] = PARAMETER.exec(segment) ?? [];
    const fallback = written ?? (optional ? "" : defaults.get(key));
    const value = values.get(key);
    const transformer = [...constraints].find(([name]) => segment.split(/[:=?}]/).includes(name))?.[1];
    if (value !== undefined) return { text: spelled(key, value, transformer), mayLack: isSame(fallback, value) };
    const isTaken = action.parameters.includes(key.toLowerCase());
    if (fallback !== undefined && !isTaken) return [];
    // Web API chooses among a verb's methods by the parameters that are given.
    return { text: fromBraces(segment), mayLack: fallback !== undefined && !isWebApi };
  });
  const needed = segments.findLastIndex(({ mayLack }) => !mayLack) + 1;
  const pathUpTo = (end: number) => joinPaths(...segments.slice(0, end).map(({ text }) => text));
  return Array.from({ length: segments.length - needed + 1 }, (_, more) => pathUpTo(needed + more));
}
