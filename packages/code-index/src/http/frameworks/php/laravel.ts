import { posix } from "node:path";
import picomatch from "picomatch";
import { joinPaths } from "../../paths.ts";
import type { RouteRun } from "../../route-run.ts";
import { ANY, METHODS } from "../../router.ts";
import { argumentOf, type Call } from "../../running/call.ts";
import { Surroundings } from "../../running/surroundings.ts";
import { hasHole, knownText, textOf, textsOf } from "../../running/texts.ts";
import { builder, eachOf, entryOf, opaque, text, type Value } from "../../running/values.ts";
import { serviceOf } from "../../services.ts";
import type { Framework } from "../framework.ts";
import { addResource, addRoute, type Group, handlerOf, isResourceKind, withAttribute } from "./laravel-group.ts";
import { withFolderOf } from "./php-classes.ts";

const FACADE = /^(?:Illuminate\.Support\.Facades\.)?Route\.\w+$/;
/** The routes that these files declare or load have no prefix but the one that they give. */
const LOADS_ROUTES = /(?:^|\/)(?:bootstrap\/app|routes\/web|\w*Provider)\.php$/;

const TAKES_METHODS = /^(?:match|addRoute)$/;

const groups = new Surroundings<Group>();

/** Outside any group, the routes go to a router of the file in which the run began. */
function groupAt({ place }: Call, run: RouteRun): Group {
  const [first] = run.frames;
  const path = first?.from?.path ?? first?.closure.scope.path ?? place.path;
  const router = run.sharedRouter(laravel, path, { ...place, path }, LOADS_ROUTES.test(path));
  return groups.current(run) ?? { router, prefix: "", namespace: "", name: "" };
}

/** Runs a function, or some files, as a group of routes. */
async function load(routes: Value | undefined, group: Group, call: Call, run: RouteRun): Promise<Value> {
  for (const one of eachOf(routes)) {
    await groups.run(one, group, run, [builder((next) => register(groups.current(run) ?? group, next, run))]);
    const path = one.is === "text" ? withFolderOf(call.place.path, one.text) : "";
    if (!run.sources.paths.includes(path)) continue;
    await groups.runFile(path, group, run);
    run.sharedRouter(laravel, path, { path, line: 1, end: 1 }, false).settings.set("isLoaded", text("true"));
  }
  return opaque();
}

function methodsOf({ name, args }: Call): string[] {
  if (TAKES_METHODS.test(name))
    return eachOf(args[0])
      .flatMap(textsOf)
      .map((one) => (hasHole(one) ? ANY : one.toUpperCase()));
  if (/^(?:any|redirect|permanentRedirect)$/.test(name)) return [ANY];
  if (/^(?:view|inertia|livewire)$/.test(name)) return ["GET"];
  return [...METHODS, "QUERY"].filter((method) => method.toLowerCase() === name);
}

async function register(group: Group, call: Call, run: RouteRun): Promise<Value> {
  const { name, args, place } = call;
  const [first, second] = args;
  if (name === "group") {
    const attributes = first?.is === "table" ? [...first.entries] : [];
    const inner = attributes.reduce((outer, [key, value]) => withAttribute(outer, key, value), group);
    // Attributes that are not known may hold a prefix.
    const isUnknown = second !== undefined && first?.is === "opaque";
    return load(args.at(-1), isUnknown ? withAttribute(inner, "prefix", first) : inner, call, run);
  }
  if (isResourceKind(name)) return addResource(group, call, run);
  if (isResourceKind(name.slice(0, -1)) && first?.is === "table") {
    for (const [key, controller] of first.entries)
      await addResource(
        group,
        { ...call, name: name.slice(0, -1), args: [text(key), controller, ...args.slice(1)] },
        run,
      );
    return opaque();
  }
  if (name === "fallback") {
    const handler = await handlerOf(first, group, run);
    return addRoute(group, { methods: ["GET"], path: "{fallback*}", handler, place }, run);
  }
  const methods = methodsOf(call);
  const at = TAKES_METHODS.test(name) ? 1 : 0;
  const path = argumentOf(call, at, "uri");
  if (methods.length === 0 || !path) return builder((next) => register(withAttribute(group, name, first), next, run));
  const hasAction = !/redirect|view|inertia|livewire/i.test(name);
  const action = hasAction ? argumentOf(call, at + 1, "action") : undefined;
  const handler = await handlerOf(action, group, run);
  return addRoute(group, { methods, path: textOf(path), name: knownText(entryOf(action, "as")), handler, place }, run);
}

/** `withRouting` in `bootstrap/app.php`. With `using`, the application loads all its routes itself. */
async function withRouting(call: Call, run: RouteRun): Promise<Value> {
  const group = groupAt(call, run);
  const using = argumentOf(call, 0, "using");
  if (using?.is === "function") return load(using, group, call, run);
  const prefix = textOf(call.named.get("apiPrefix"), "api");
  await load(call.named.get("api"), { ...group, prefix: joinPaths(prefix) }, call, run);
  await load(call.named.get("web"), group, call, run);
  const health = call.named.get("health");
  if (health) addRoute(group, { methods: ["GET"], path: textOf(health), place: call.place }, run);
  return load(call.named.get("then"), group, call, run);
}

/** The functions that name files, for what they are in the repository. */
function filesNamedBy({ outside, args: [first, second], place }: Call, { sources }: RouteRun): Value | undefined {
  const service = serviceOf(place.path, sources.paths);
  if (outside === "base_path") return text(posix.join(service, textOf(first)));
  if (outside === "app_path") return text(posix.join(service, "app", textOf(first)));
  // A module of laravel-modules is a project of its own.
  if (outside === "module_path" && service !== ".") return text(posix.join(service, textOf(second)));
  if (outside === "dirname") return text(posix.dirname(withFolderOf(place.path, textOf(first))));
  if (outside !== "glob" || !first) return undefined;
  const isMatch = picomatch(withFolderOf(place.path, textOf(first)));
  return { is: "list", items: sources.paths.filter((path) => isMatch(path)).map(text) };
}

function isOnRouter({ outside = "", receiver, place }: Call): boolean {
  if (FACADE.test(outside)) return true;
  if (receiver?.is !== "opaque" || receiver.name !== "router") return false;
  // Laravel and Lumen hand their files of routes a variable of this name.
  return /^(?:Router|Registrar)$/.test(receiver.type?.type.name ?? "") || /(?:^|\/)routes\//.test(place.path);
}

export const laravel: Framework = {
  name: "Laravel",
  files: /\.php$/,
  sign: /\bRoute::(?:get|post|put|patch|delete|options|any|match|view|inertia|redirect|fallback|group|prefix|middleware|namespace|name|as|domain|controller|\w*[rR]esources?|\w*[sS]ingletons?)\(|->(?:withRouting|loadRoutesFrom)\(|\$router->(?:group|get|post)\(/,

  onCall(call, run) {
    const { name, outside, args } = call;
    if (isOnRouter(call)) return register(groupAt(call, run), call, run);
    if (name === "withRouting") return withRouting(call, run);
    const loadsFile =
      name === "loadRoutesFrom" || (outside === "include" && /routes/i.test(call.place.path + textOf(args[0])));
    return loadsFile ? load(args[0], groupAt(call, run), call, run) : filesNamedBy(call, run);
  },

  /** A file's routes are first read on their own. They are dropped once it is known where the file is loaded. */
  onEnd({ routers }) {
    for (const router of routers.filter(
      ({ framework, settings }) => framework === laravel.name && settings.has("isLoaded"),
    )) {
      router.routes = [];
      for (const mount of router.mounts) mount.router.routes = [];
    }
  },
};
