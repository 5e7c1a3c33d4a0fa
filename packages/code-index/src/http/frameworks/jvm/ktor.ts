import { moduleOf, settingIn, settingsFor } from "../../application-settings.ts";
import { methodsIn } from "../../mappings.ts";
import { fromBraces, joinPaths, withOptionalParts } from "../../paths.ts";
import type { RouteRun } from "../../route-run.ts";
import { ANY, METHODS, type Router } from "../../router.ts";
import { argumentOf, type Call } from "../../running/call.ts";
import { constructorIn } from "../../running/members.ts";
import { placeOf } from "../../running/starts.ts";
import { holeFor, textOf, textsOf } from "../../running/texts.ts";
import { type Class, opaque, text, type Value } from "../../running/values.ts";
import { markNamed, valueIn } from "../annotations.ts";
import type { Framework } from "../framework.ts";
import { describeKtorHandler } from "./ktor-handlers.ts";

/** Their blocks run for each request, or set up something other than routes. */
const HOLDS_NO_ROUTES = /^(?:install|intercept|webSocket\w*|static\w*|swaggerUI|openAPI|describe)$/;

const fromKtor = (path: string) =>
  fromBraces(path.replaceAll("{...}", "{rest...}")).replace(/(?<=\/|^)\*(?=\/|$)/g, "{any}");

/** A resource's path follows that of its parent, which is a parameter of its constructor. */
async function pathOfResource(resource: Class, run: RouteRun, way: Class["code"][] = []): Promise<string | undefined> {
  const mark = markNamed(await run.marksOf(resource.code.marks, resource), /^(?:Resource|Location)$/);
  if (!mark || way.includes(resource.code)) return undefined;
  const own = textOf(valueIn(mark, "path"));
  for (const { type } of constructorIn([resource], opaque())?.code.parameters ?? []) {
    const parent = type && (await run.classNamed({ type, path: resource.scope.path }));
    const start = parent && (await pathOfResource(parent, run, [...way, resource.code]));
    if (start !== undefined) return joinPaths(start, own);
  }
  return own;
}

async function pathsOf(call: Call, run: RouteRun): Promise<string[]> {
  const given = argumentOf(call, 0, "path");
  if (given?.is === "opaque" && given.name === "Regex") return [holeFor("pattern")];
  if (given && given.is !== "function") return textsOf(given);
  const [type] = call.code.typeArguments ?? [];
  if (!type) return [""];
  const resource = await run.classNamed({ type, path: call.place.path });
  // The type of `post<Order> { … }` is the body's, unless it is a resource.
  return [resource ? ((await pathOfResource(resource, run)) ?? "") : holeFor(type.name)];
}

function addRoute(router: Router, methods: string[], path: string, call: Call, run: RouteRun): void {
  const last = call.args.at(-1);
  const handler = last?.is === "function" ? last : undefined;
  for (const one of withOptionalParts(path)) {
    run.route(router, {
      methods,
      path: fromKtor(one),
      place: call.place,
      handler: handler?.code.name ? placeOf(handler) : undefined,
      describe: async () => describeKtorHandler(handler, await run.commentAbove(call.code.line, call.place.path)),
    });
  }
}

async function runBlock(block: Value | undefined, router: Router, run: RouteRun): Promise<Router> {
  if (block?.is === "function") await run.invoke({ ...block, self: router }, [router]);
  return router;
}

async function applicationAt({ place }: Call, run: RouteRun): Promise<Router> {
  const application = run.sharedRouter(ktor, moduleOf(place.path, run.sources), place);
  application.prefix = settingIn(await settingsFor(place.path, run.sources), "ktor.deployment.rootPath");
  return application;
}

export const ktor: Framework = {
  name: "Ktor",
  files: /\.kt$/,
  sign: /\brouting\s*\{|\bfun Rout(?:e|ing)\.|\binstall\(Routing|: Rout(?:e|ing)\)/,

  async onCall(call, run) {
    const { name, args, receiver, scope, place } = call;
    const target = receiver ?? scope.get("this");
    if (target?.is === "router") return target.framework === ktor.name ? ktor.onRouter?.(target, call, run) : undefined;
    if (!(await run.sources.textOf(place.path)).includes("io.ktor")) return undefined;
    const [first] = args;
    const installs = name === "install" && first?.is === "opaque" && first.name.startsWith("Routing");
    if (name === "routing" || installs) return runBlock(args.at(-1), await applicationAt(call, run), run);

    // Nothing that could be followed calls this function, so only the root's place is known.
    const type = target?.is === "opaque" && target.isGiven ? target.type?.type.name : undefined;
    if (type !== "Route" && type !== "Routing") return undefined;
    return ktor.onRouter?.(type === "Routing" ? await applicationAt(call, run) : run.router(ktor, place), call, run);
  },

  async onRouter(router, call, run) {
    const { name, args, place, scope } = call;
    const block = args.at(-1);
    const verb = name === "sse" ? "GET" : METHODS.find((method) => method.toLowerCase() === name);
    if (verb && args.length > 0) {
      for (const path of await pathsOf(call, run)) addRoute(router, [verb], path, call, run);
    } else if (name === "handle") {
      addRoute(router, [textOf(router.settings.get("method"), ANY)], "", call, run);
    } else if (/^(?:route|resource|method)$/.test(name)) {
      const [method] = methodsIn(name === "method" ? args[0] : argumentOf(call, 1, "method"));
      let group = router;
      for (const path of name === "method" ? [""] : (await pathsOf(call, run)).flatMap(withOptionalParts)) {
        group = run.group(router, fromKtor(path), place);
        if (method) group.settings.set("method", text(method));
        await runBlock(block, group, run);
      }
      return group;
    } else if (name === "with" && args[0]?.is === "router") await runBlock(block, args[0], run);
    else if (scope.get(name)?.is === "function") await runBlock(scope.get(name), router, run);
    else if (block?.is === "function" && !HOLDS_NO_ROUTES.test(name)) await runBlock(block, router, run);
    // A call without a receiver may be of any function.
    else if (!call.receiver && name !== "createChild") return undefined;
    return router;
  },
};
