import { posix } from "node:path";
import { underscore } from "inflection";
import { type Code, dottedName } from "../../../languages/sketch/code.ts";
import { joinPaths } from "../../paths.ts";
import type { RouteRun } from "../../route-run.ts";
import type { Router } from "../../router.ts";
import type { Call } from "../../running/call.ts";
import { evaluate } from "../../running/evaluate.ts";
import { Surroundings } from "../../running/surroundings.ts";
import { textOf } from "../../running/texts.ts";
import { builder, type Class, opaque, text, type Value } from "../../running/values.ts";
import { serviceOf } from "../../services.ts";
import type { Framework } from "../framework.ts";
import { addDeviseRoutes } from "./rails-devise.ts";
import { atLevel, inNamespace, inResource, inScope, type Mapping, optionOf, pathsOf } from "./rails-mapping.ts";
import { addMatch, addResourceRoutes, addRoot, LEVELS, namesIn } from "./rails-routes.ts";

const mappings = new Surroundings<Mapping>();

/** A block with a parameter is handed the mapper. */
function runBlock(block: Value | undefined, mapping: Mapping, run: RouteRun): Promise<void> {
  const mapper = builder((call) => follow(mappings.current(run) ?? mapping, withOptionsNamed(call), run));
  return mappings.run(block, mapping, run, [mapper]);
}

/** Ruby takes a last hash as arguments with names. */
function withOptionsNamed(call: Call): Call {
  const entries = call.args.flatMap((one) => (one.is === "table" ? [...one.entries] : []));
  return { ...call, args: call.args.filter(({ is }) => is !== "table"), named: new Map([...entries, ...call.named]) };
}

/** An engine of the repository is known by its class, and any other by its name within a project. */
async function engineOf(code: Code, call: Call, run: RouteRun): Promise<{ router: Router; engine?: Class }> {
  const value = await evaluate(code, call.scope, run);
  const engine = value.is === "class" ? value : undefined;
  const service = serviceOf(call.place.path, run.sources.paths);
  const key = engine ? `${engine.scope.path} ${engine.code.line}` : `${service} ${dottedName(code)}`;
  return { router: run.sharedRouter(rails, `engine ${key}`, call.place, false), engine };
}

function isolatedModuleOf(engine: Class | undefined): string {
  const calls = engine?.code.members.filter((member) => member.is === "call") ?? [];
  const written = calls.find(({ callee }) => dottedName(callee) === "isolate_namespace")?.args[0]?.value;
  const name = written && dottedName(written);
  return name ? underscore(name.replaceAll(".", "::")) : "";
}

/** What stands before `.routes.draw`. */
function ownerOfRoutes({ code: { callee } }: Call): Code | undefined {
  const routes = callee.is === "member" && callee.of.is === "call" ? callee.of.callee : undefined;
  return routes?.is === "member" && routes.name === "routes" ? routes.of : undefined;
}

async function draw(owner: Code, call: Call, run: RouteRun): Promise<void> {
  const { place, args } = call;
  const service = serviceOf(place.path, run.sources.paths);
  const { router, engine } = dottedName(owner)?.endsWith("Engine")
    ? await engineOf(owner, call, run)
    : { router: run.sharedRouter(rails, service, place), engine: undefined };
  const settings = posix.join(service, "config/application.rb");
  const written = router.isApp && run.sources.paths.includes(settings) ? await run.sources.textOf(settings) : "";
  const mapping: Mapping = {
    router,
    isApiOnly: /^[ \t]*config\.api_only *= *true/m.test(written),
    concerns: new Map(),
    path: "",
    shallowPath: "",
    names: [],
    shallowNames: [],
    module: isolatedModuleOf(engine),
    options: new Map(),
  };
  await runBlock(args.at(-1), mapping, run);
}

async function mount(mapping: Mapping, call: Call, run: RouteRun): Promise<void> {
  const [item] = call.code.args;
  if (!item) return;
  const [firstOption] = call.named.values();
  const at = joinPaths(mapping.path, textOf(call.named.get("at") ?? firstOption));
  const { router } = await engineOf(item.key ?? item.value, call, run);
  for (const path of pathsOf(at)) {
    run.mount(mapping.router, path, router);
    run.handOver(mapping.router, path, call.place);
  }
}

/** The name of a Ruby file that went into a value, as into `File.read(Rails.root.join("config/a.rb"))`. */
function fileIn(value: Value): string[] {
  if (value.is === "text") return value.text.endsWith(".rb") ? [value.text] : [];
  return value.is === "opaque" ? (value.given?.flatMap(fileIn) ?? []) : [];
}

async function include(files: string[], mapping: Mapping, { place }: Call, run: RouteRun): Promise<void> {
  const folder = /^(.*?)config\/routes\b/.exec(place.path)?.[1] ?? serviceOf(place.path, run.sources.paths);
  for (const file of files) await mappings.runFile(posix.join(folder, file), mapping, run);
}

async function useConcerns(names: string[], mapping: Mapping, options: Value, run: RouteRun): Promise<void> {
  for (const name of names) await mappings.run(mapping.concerns.get(name), mapping, run, [options]);
}

async function addResources(outer: Mapping, call: Call, run: RouteRun): Promise<void> {
  const { args, named } = call;
  const options = new Map([...named].filter(([name]) => name !== "concerns"));
  for (const name of args.filter(({ is }) => is !== "function").flatMap(namesIn)) {
    const mapping = inResource(outer, name, call.name === "resource", options);
    await runBlock(args.at(-1), mapping, run);
    await useConcerns(namesIn(named.get("concerns")), mapping, { is: "table", entries: new Map() }, run);
    await addResourceRoutes(mapping, options, call, run);
  }
}

/** What holds in a call's block. One that says nothing of paths, such as `constraints`, changes nothing. */
function mappingInside(mapping: Mapping, { name, args, named }: Call): Mapping {
  const given = args.filter(({ is }) => is !== "function");
  const [first = opaque(name)] = given;
  const level = LEVELS.find((one) => one === name);
  if (level) return atLevel(mapping, level);
  if (name === "namespace") return inNamespace(mapping, first, named);
  if (name === "controller") return inScope(mapping, new Map([["controller", first]]));
  if (name === "shallow") return inScope(mapping, new Map([["shallow", text("true")]]));
  if (!/^(?:scope|defaults|with_options)$/.test(name)) return mapping;
  const path =
    optionOf(named, "path") ??
    given
      .flatMap((one) => (one.is === "list" ? one.items : one))
      .map((one) => textOf(one))
      .join("/");
  return inScope(mapping, new Map([...named, ["path", text(path)]]));
}

async function follow(mapping: Mapping, call: Call, run: RouteRun): Promise<Value | undefined> {
  const { name, args, named } = call;
  const block = args.at(-1);
  if (/^(?:get|post|put|patch|delete|options|query|match)$/.test(name) && call.code.args.length > 0)
    await addMatch(mapping, call, run);
  else if (name === "root") await addRoot(mapping, call, run);
  else if (name === "resources" || name === "resource") await addResources(mapping, call, run);
  else if (name === "devise_for") await addDeviseRoutes(mapping, call, run);
  else if (name === "mount") await mount(mapping, call, run);
  else if (name === "draw") await include([`config/routes/${textOf(args[0])}.rb`], mapping, call, run);
  else if (name === "concern" && block) mapping.concerns.set(textOf(args[0]), block);
  else if (name === "concerns") await useConcerns(args.flatMap(namesIn), mapping, { is: "table", entries: named }, run);
  else if (block?.is === "function") await runBlock(block, mappingInside(mapping, call), run);
  else if (name === "instance_eval" || name === "load") await include(args.flatMap(fileIn), mapping, call, run);
  else return undefined;
  return opaque();
}

export const rails: Framework = {
  name: "Rails",
  files: /\.rb$/,
  sign: /\.routes\.(?:draw|append|prepend)\b|^[ \t]*(?:resources? +:\w|(?:get|post|put|patch|delete|match) [^#\n]{1,200}\w#\w)/m,

  async onCall(call, run) {
    const owner = /^(?:draw|append|prepend)$/.test(call.name) ? ownerOfRoutes(call) : undefined;
    if (owner) {
      await draw(owner, call, run);
      return opaque();
    }
    const mapping = call.receiver ? undefined : mappings.current(run);
    return mapping && follow(mapping, withOptionsNamed(call), run);
  },
};
