import { nameOf } from "../../../languages/path-index.ts";
import { parametersOfSchema, typeOfSchema } from "../../document/schema-values.ts";
import type { RouteRun } from "../../route-run.ts";
import type { Declared, Router } from "../../router.ts";
import type { Call } from "../../running/call.ts";
import { knownText } from "../../running/texts.ts";
import { type Closure, eachOf, entryOf, opaque, type Value } from "../../running/values.ts";
import type { Framework } from "../framework.ts";
import { autoloaded } from "./fastify-autoload.ts";
import { describeNodeHandler } from "./node-handlers.ts";
import { functionIn, methodOf, methodsIn, ownPath, pathsOf, placeOfHandler, SCRIPTS } from "./node-routes.ts";

const isFrom = (value: Value | undefined, library: RegExp) =>
  value?.is === "opaque" && library.test(value.outside ?? "");

async function describe(
  handler: Closure | undefined,
  schema: Value | undefined,
  call: Call,
  run: RouteRun,
): Promise<Declared> {
  const { path, line } = call.place;
  const read = describeNodeHandler(handler, await run.commentAbove(line, path));
  const generic = (name: string) => {
    const type = call.code.typeArguments?.[0]?.fields?.find(({ target }) => target.name === name)?.type;
    return type && { type, path };
  };
  const responses = entryOf(schema, "response");
  const [status, sent] =
    [...(responses?.is === "table" ? responses.entries : [])].find(([key]) => key.startsWith("2")) ?? [];
  const body = typeOfSchema(entryOf(schema, "body"), path) ?? generic("Body");
  const query = generic("Querystring");
  return {
    ...read,
    summary: knownText(entryOf(schema, "summary")),
    description: knownText(entryOf(schema, "description")) ?? read.description,
    operationId: knownText(entryOf(schema, "operationId")),
    tags: eachOf(entryOf(schema, "tags")).flatMap((tag) => knownText(tag) ?? []),
    isDeprecated: knownText(entryOf(schema, "deprecated")) === "true",
    parameters: [
      ...parametersOfSchema(entryOf(schema, "params"), "path", path),
      ...parametersOfSchema(entryOf(schema, "querystring") ?? entryOf(schema, "query"), "query", path),
      ...parametersOfSchema(entryOf(schema, "headers"), "header", path),
      ...(query ? [] : (read.parameters ?? [])),
    ],
    queryTypes: query && [query],
    body: body ? { type: body } : read.body,
    response: { type: typeOfSchema(sent, path) ?? generic("Reply"), status: status?.toUpperCase() },
  };
}

/** `route(options)`, or a method's shorthand with a path, and options or a handler or both. */
function addRoute(router: Router, args: Value[], call: Call, run: RouteRun): void {
  const method = methodOf(call.name);
  const options = args.find((one) => one.is === "table");
  const handler = functionIn(entryOf(options, "handler") ?? args.at(-1));
  const url = method ? args[0] : (entryOf(options, "url") ?? entryOf(options, "path"));
  for (const path of pathsOf(url)) {
    run.route(router, {
      methods: method ? [method] : methodsIn(entryOf(options, "method")),
      path: ownPath(path),
      place: call.place,
      handler: placeOfHandler(handler, call.place),
      describe: () => describe(handler, entryOf(options, "schema"), call, run),
    });
  }
}

async function register(
  router: Router,
  plugin: Value,
  options: Value,
  prefix: string,
  call: Call,
  run: RouteRun,
): Promise<void> {
  if (isFrom(plugin, /^(?:@fastify\/|fastify-)autoload\b/)) {
    const scope = run.group(router, prefix, call.place);
    for (const found of await autoloaded(options, call.place.path, run))
      await register(scope, found.plugin, found.options, found.prefix, call, run);
    return;
  }
  // `fastify-plugin` runs a plugin on the instance that registers it, and so a prefix has no effect.
  const isEncapsulated =
    plugin.is === "opaque" && plugin.given?.some((one) => knownText(entryOf(one, "encapsulate")) === "true");
  const isShared = isFrom(plugin, /^fastify-plugin\b/) && !isEncapsulated;
  const scope = isShared ? router : run.group(router, prefix, call.place);
  const code = functionIn(plugin);
  if (code) await run.invoke(code, [scope, options], undefined, call.place);
  else for (const route of eachOf(plugin)) if (entryOf(route, "handler")) addRoute(scope, [route], call, run);
}

export const fastify: Framework = {
  name: "Fastify",
  files: SCRIPTS,
  sign: /\b[fF]astify(?:\(|\s*\.|Instance\b|Plugin)|["']fastify["']|\b(?:app|server|instance)\s*\.register\(/,

  onCall(call, run) {
    const { outside = "", receiver, name, place, args } = call;
    if (/^fastify(?:\.(?:[fF]astify|default))?$/.test(outside)) return run.router(fastify, place, { isApp: true });

    // A plugin that nothing is seen to register. The command line of Fastify starts the one in `app.js`.
    if (receiver?.is !== "opaque" || !receiver.isGiven) return undefined;
    const isInstance = receiver.name === "fastify" || receiver.type?.type.name === "FastifyInstance";
    const isRouting = /^(?:register|route|withTypeProvider)$/.test(name) || (methodOf(name) && args.length > 1);
    if (!isInstance || !isRouting) return undefined;
    const router = run.router(fastify, place, { isApp: nameOf(place.path).startsWith("app.") });
    return fastify.onRouter?.(router, call, run);
  },

  async onRouter(router, call, run) {
    const { name, args } = call;
    const [first, options = { is: "table", entries: new Map() }] = args;
    if (name === "route" || (methodOf(name) && args.length > 1)) addRoute(router, args, call, run);
    if (name === "after" && first?.is === "function") await run.invoke(first, []);
    if (name === "register" && first) {
      const prefix = options.is === "opaque" && !options.isGiven ? opaque("prefix") : entryOf(options, "prefix");
      await register(router, first, options, pathsOf(prefix)[0] ?? "", call, run);
    }
    return router;
  },
};
