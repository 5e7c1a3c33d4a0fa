import { lastName } from "../../../languages/expressions.ts";
import { fromBraces } from "../../paths.ts";
import type { RouteRun } from "../../route-run.ts";
import { METHODS, type Router } from "../../router.ts";
import { argumentOf, type Call } from "../../running/call.ts";
import { placeOf } from "../../running/starts.ts";
import { holeFor, textOf, textsOf } from "../../running/texts.ts";
import { builder, codeIn, eachOf, type Value } from "../../running/values.ts";
import type { Framework } from "../framework.ts";
import { describeFastApi } from "./fastapi-handlers.ts";

function methodsOf({ name, named }: Call): string[] {
  if (!/^(?:add_)?(?:api_)?route$/.test(name)) return METHODS.filter((method) => method.toLowerCase() === name);
  const given = eachOf(named.get("methods")).flatMap(textsOf);
  return given.length > 0 ? given.map((method) => method.toUpperCase()) : ["GET"];
}

function addRoute(router: Router, call: Call, endpoint: Value | undefined, run: RouteRun): void {
  const handler = codeIn(endpoint);
  for (const path of textsOf(argumentOf(call, 0, "path"))) {
    run.route(router, {
      methods: methodsOf(call),
      path: fromBraces(path),
      place: call.place,
      handler: handler && placeOf(handler),
      describe: (whole) => (handler?.is === "function" ? describeFastApi(handler, call, router, whole) : {}),
    });
  }
}

/** A prefix is only given by name, so a further argument is a `**options` that is not known. */
function prefixIn({ args, named }: Call, usualCount: number): string {
  return fromBraces(textOf(named.get("prefix"), args.length > usualCount ? holeFor("prefix") : ""));
}

export const fastapi: Framework = {
  name: "FastAPI",
  files: /\.py$/,
  sign: /FastAPI\(|APIRouter\b|\.include_router\(|\.add_api_route\(|\.mount\(|@[\w.]+\.(?:get|post|put|patch|delete|head|options|api_route)\(/,

  onCall(call, run) {
    const { outside = "", named, place } = call;
    if (!/^fastapi\.(?:\w+\.)?(?:FastAPI|APIRouter)$/.test(outside)) return undefined;
    const isApp = lastName(outside) === "FastAPI";
    const router = run.router(fastapi, place, { prefix: isApp ? "" : prefixIn(call, 0), isApp });
    const tags = named.get("tags");
    if (tags) router.settings.set("tags", tags);
    return router;
  },

  onRouter(router, call, run) {
    const isMount = call.name === "mount";
    if (call.name === "include_router" || isMount) {
      const path = isMount ? fromBraces(textOf(argumentOf(call, 0, "path"))) : prefixIn(call, 1);
      run.handOver(router, path, call.place);
      const inner = isMount ? argumentOf(call, 1, "app") : argumentOf(call, 0, "router");
      for (const one of eachOf(inner)) if (one.is === "router") run.mount(router, path, one);
    }
    if (/^add_(?:api_)?route$/.test(call.name)) addRoute(router, call, argumentOf(call, 1, "endpoint", "route"), run);
    // A decorator may also be applied by hand, as in `app.get("/")(home)`.
    const isDecorator = !call.name.startsWith("add_") && methodsOf(call).length > 0;
    return isDecorator ? builder((applied) => void addRoute(router, call, applied.args[0], run)) : router;
  },

  onDeclared(handler, marks, run) {
    for (const mark of marks) {
      const { receiver } = mark;
      if (receiver?.is === "router" && receiver.framework === fastapi.name) addRoute(receiver, mark, handler, run);
    }
  },
};
