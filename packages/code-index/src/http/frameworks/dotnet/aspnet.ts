import { lastName } from "../../../languages/expressions.ts";
import { dottedName, type Parameter } from "../../../languages/sketch/code.ts";
import { methodsIn } from "../../mappings.ts";
import { fromBraces, withOptionalParts } from "../../paths.ts";
import type { RouteRun } from "../../route-run.ts";
import { ANY, type Declared, type RouteEntry, type Router } from "../../router.ts";
import { argumentOf, type Call } from "../../running/call.ts";
import { constructorIn, instanceOf } from "../../running/members.ts";
import { placeOf } from "../../running/starts.ts";
import { knownText, textOf, textsOf } from "../../running/texts.ts";
import { builder, type Class, eachOf, type Value } from "../../running/values.ts";
import type { Framework } from "../framework.ts";
import { describeAspNetHandler } from "./aspnet-handlers.ts";
import { applyPathBases } from "./aspnet-rewrites.ts";

const MAPS_ROUTE = /^Map(Get|Post|Put|Patch|Delete|Methods|)$/;
const MAPS_SERVER = /^Map(?:HealthChecks|Hub|GraphQL|Forwarder|Metrics)$/;
const IS_BUILDER = /^(?:IEndpointRouteBuilder|RouteGroupBuilder|IVersionedEndpointRouteBuilder|WebApplication)$/;

/** The setting of a group that the controllers are served under. */
export const HOLDS_CONTROLLERS = "#controllers";

/** Doubled braces belong to a parameter's pattern. */
export const fromAspNet = (template: string): string[] =>
  withOptionalParts(template.replace(/\{\{[^{}]*\}\}/g, "")).map(fromBraces);

const tagsIn = (values: (Value | undefined)[]) => values.flatMap(eachOf).flatMap((tag) => knownText(tag) ?? []);

/** What a call in the chain after `MapGet(…)` says of the endpoint. */
function saidBy({ name, args, code, place }: Call, earlier: Declared): Declared {
  const [type] = code.typeArguments ?? [];
  const given = knownText(args[0]);
  if (name === "WithName") return { operationId: given };
  if (name === "WithSummary") return { summary: given };
  if (name === "WithDescription") return { description: given };
  if (name === "WithTags") return { tags: tagsIn(args) };
  if (name === "Accepts" && type) return { body: { type: { type, path: place.path }, media: given } };
  const status = /\d{3}/.exec(textOf(args[0], "200"))?.[0];
  const isResponse = name === "Produces" && type && status?.startsWith("2") && !earlier.response;
  return isResponse ? { response: { type: { type, path: place.path }, status } } : {};
}

function addRoute(router: Router, verb: string, call: Call, run: RouteRun): Value {
  // A project's own overload may take the handler first.
  const isSwapped = call.args[0]?.is === "function";
  const given = call.named.get("handler") ?? call.args.at(isSwapped ? 0 : -1);
  const handler = given?.is === "function" ? given : undefined;
  const listed = verb === "Methods" ? methodsIn(call.args[1]) : methodsIn({ is: "text", text: verb });
  const methods = listed.length > 0 ? listed : [ANY];
  const said: Declared = {};
  const describe: RouteEntry["describe"] = async (path) => {
    const marks = handler ? await run.marksOf(handler.code.marks, handler) : [];
    const method = handler && { handler, declarations: [handler], marks };
    const own = method && (await describeAspNetHandler(method, { path, methods, readsBodies: true }, run));
    return { ...own, tags: tagsIn([router.settings.get("tags")]), ...said };
  };
  const pattern = argumentOf(call, isSwapped ? 1 : 0, "pattern");
  for (const path of textsOf(pattern).flatMap(fromAspNet)) {
    const named = handler?.code.name ? placeOf(handler) : undefined;
    run.route(router, { methods, path: path === "/" ? "" : path, place: call.place, handler: named, describe });
  }
  return builder((next) => void Object.assign(said, saidBy(next, said)));
}

/** For a builder that was not followed from its making. Carter hands each of its modules the application itself. */
async function routerFor({ receiver, scope, place }: Call, run: RouteRun): Promise<Router | undefined> {
  if (receiver?.is !== "opaque") return undefined;
  const type = lastName(receiver.type?.type.name ?? "");
  const isBuilt = receiver.outside?.endsWith(".Build()") === true;
  if (!IS_BUILDER.test(type) && !isBuilt && !/^(?:app|endpoints)$/.test(receiver.name)) return undefined;
  const holder = scope.method?.holder;
  if (holder?.code.bases.some(({ name }) => /^I?CarterModule$/.test(name)))
    return run.router(aspNet, place, { isApp: true, prefix: await basePathOf(holder, run) });
  return run.router(aspNet, place, { isApp: type === "WebApplication" || !receiver.isGiven });
}

/** What a module of Carter's gives to its base's constructor. */
async function basePathOf(module: Class, run: RouteRun): Promise<string> {
  const maker = constructorIn([module], instanceOf(module, run));
  const [first] = maker?.code.body ?? [];
  const [path] = first?.is === "call" && dottedName(first.callee) === "super" ? first.args : [];
  return maker && path ? fromBraces(textOf(await run.evaluateBeside(path.value, maker))) : "";
}

/** Minimal APIs. */
export const aspNet: Framework = {
  name: "ASP.NET",
  files: /\.cs$/,
  sign: /\.Map(?:Get|Post|Put|Patch|Delete|Methods|Group)\(|\bWebApplication\b|\.UseEndpoints\(|\bIEndpointRouteBuilder\b/,

  async onCall(call, run) {
    const { name, outside = "", receiver, place } = call;
    const type = receiver?.is === "opaque" ? receiver.type?.type.name : undefined;
    const isBuilt = name === "Build" && (/^WebApplication\.Create/.test(outside) || type === "WebApplicationBuilder");
    if (isBuilt || outside === "WebApplication.Create") return run.router(aspNet, place, { isApp: true });
    if (name === "UseEndpoints") return aspNet.onRouter?.(run.router(aspNet, place, { isApp: true }), call, run);
    const router =
      /^(?:Map(?:Get|Post|Put|Patch|Delete|Methods|Group)|NewVersionedApi)$/.test(name) && (await routerFor(call, run));
    return router ? aspNet.onRouter?.(router, call, run) : undefined;
  },

  async onRouter(router, call, run) {
    const { name, args, place } = call;
    const last = args.at(-1);
    const verb = MAPS_ROUTE.exec(name)?.[1];
    if (name === "MapGroup") return run.group(router, fromBraces(textOf(argumentOf(call, 0, "prefix"))), place);
    if (name === "MapControllers" && !router.isApp) router.settings.set(HOLDS_CONTROLLERS, router);
    if (MAPS_SERVER.test(name) && args[0]) run.handOver(router, fromBraces(textOf(args[0])), place);
    if (name === "WithTags") router.settings.set("tags", { is: "list", items: args });
    if (name === "UseEndpoints" && last?.is === "function") await run.invoke(last, [router]);
    if (verb === "" && last?.is === "function" && isBranch(last.code.parameters)) {
      await run.invoke(last, [run.group(router, textOf(args[0]), place)]);
    } else if (verb !== undefined && args.length + call.named.size > 1) return addRoute(router, verb, call, run);
    return router;
  },

  onEnd: (run) => applyPathBases(aspNet.name, run),
};

/** `Map` also takes a function that sets up the middleware under a path. */
function isBranch([only, another]: Parameter[]): boolean {
  if (!only || another) return false;
  return only.type ? only.type.name === "IApplicationBuilder" : !/^(?:context|ctx|httpContext)$/.test(only.name);
}
