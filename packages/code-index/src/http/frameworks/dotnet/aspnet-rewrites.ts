import { allIn } from "../../../languages/sketch/code.ts";
import { joinPaths } from "../../paths.ts";
import type { RouteRun } from "../../route-run.ts";
import { evaluateItems } from "../../running/evaluate.ts";
import type { Run } from "../../running/run.ts";
import { holeFor, knownText } from "../../running/texts.ts";
import { serviceOf } from "../../services.ts";

/** Spells a controller's, an action's or an area's name in a path. Undefined where that is not known. */
type Transformer = (name: string) => string | undefined;

/** What an application's set-up does to the routes that its controllers declare. */
export interface Rewrites {
  /** For `[controller]` and its like. */
  tokens?: Transformer;
  /** For `{controller:slugify}`, by the constraint's name. */
  constraints: Map<string, Transformer>;
  /** A convention may change every controller's route. */
  movesAll: boolean;
  /** The attributes that are such conventions, for the controllers and actions that have them. */
  movingMarks: string[];
}

interface SetUp {
  text: string;
  service: string;
}

const HOST = /\bWebApplication\.Create|\bUseStartup\b|\bIWebHostEnvironment env/;
const CONVENTION =
  /\bclass (\w+)[^{;]*\bI(?:(?:Application|Controller|Action)ModelConvention|ApplicationModelProvider)\b/g;
const SIGNS = [
  HOST,
  /ModelConvention|ApplicationModelProvider|ParameterTransformer|TransformerConvention|\bConventions\.|\bConstraintMap\b|\.SetParameterPolicy</,
];
const PATH_BASE = /\.UsePathBase\(/;

const known = new WeakMap<Run, Promise<SetUp[]>>();

async function readSetUps({ sources }: Run): Promise<SetUp[]> {
  const setUps: SetUp[] = [];
  for (const path of sources.paths.filter((one) => one.endsWith(".cs"))) {
    if ((await sources.signsIn(path, SIGNS)).length === 0) continue;
    const text = (await sources.textOf(path)).replace(/^\s*\/\/.*/gm, "");
    setUps.push({ text, service: serviceOf(path, sources.paths) });
  }
  return setUps;
}

/** Only the transformer of ASP.NET's own documentation is known, since each project writes its own. */
function transformerNamed(name: string | undefined, setUps: SetUp[]): Transformer {
  const body = setUps.flatMap(({ text }) => text.split(/\bclass /)).find((one) => /^\w+/.exec(one)?.[0] === name) ?? "";
  const isUsual = /"\(\[a-z\]\)\(\[A-Z\]\)",\s*"\$1-\$2"/.test(body) && body.match(/\bReplace\(/g)?.length === 1;
  if (!isUsual || !body.includes(".ToLower")) return () => undefined;
  return (written) => written.replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase();
}

export async function rewritesIn(service: string, run: Run): Promise<Rewrites> {
  const reading = known.get(run) ?? readSetUps(run);
  known.set(run, reading);
  const all = await reading;
  // A library's controllers may be served by any application, and a library's set-up may be called by any.
  const hosts = new Set(all.filter(({ text }) => HOST.test(text)).map((one) => one.service));
  const own = all.filter((one) => one.service === service || !hosts.has(one.service) || !hosts.has(service));
  const setUp = own.map(({ text }) => text).join("\n");
  const tokens = /\bnew [\w.]*RouteTokenTransformerConvention\(\s*(?:new (\w+))?/.exec(setUp);
  const constraints = setUp.matchAll(/(?:ConstraintMap(?:\[|\.Add\()"(\w+)"[\],=\s]*typeof\((\w+)\))/g);
  const moving = all
    .filter(({ text }) => /\bAttributeRouteModel\b|\.(?:Controller|Action)Name\s*=[^=]/.test(text))
    .flatMap(({ text }) => [...text.matchAll(CONVENTION)].map(([, name = ""]) => name));
  return {
    tokens: tokens ? transformerNamed(tokens[1], all) : undefined,
    constraints: new Map([...constraints].map(([, key = "", name]) => [key, transformerNamed(name, all)])),
    movesAll: moving.some((name) => new RegExp(`(?:\\bnew |[<,] ?)${name}\\b`).test(setUp)),
    movingMarks: moving.map((name) => name.replace(/Attribute$/, "")),
  };
}

export const spelled = (token: string, name: string, transformer: Transformer | undefined): string =>
  transformer ? (transformer(name) ?? holeFor(token)) : name;

/** A base that only the configuration gives is left out, since the application also answers without it. */
export async function applyPathBases(framework: string, run: RouteRun): Promise<void> {
  const { sources } = run;
  const bases = new Map<string, string>();
  for (const path of sources.paths.filter((one) => one.endsWith(".cs"))) {
    const module = (await sources.signsIn(path, [PATH_BASE])).length > 0 ? await run.module(path) : undefined;
    if (!module) continue;
    for (const code of allIn(module.code)) {
      if (code.is !== "call" || code.callee.is !== "member" || code.callee.name !== "UsePathBase") continue;
      const base = knownText((await evaluateItems(code.args, module.scope, run)).args[0]);
      if (base) bases.set(serviceOf(path, sources.paths), base.replace(/\/$/, ""));
    }
  }
  for (const router of run.routers.filter((one) => one.isApp && one.framework === framework))
    router.prefix = joinPaths(bases.get(serviceOf(router.place.path, sources.paths)) ?? "", router.prefix);
}
