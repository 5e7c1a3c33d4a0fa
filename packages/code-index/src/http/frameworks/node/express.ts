import type { RouteRun } from "../../route-run.ts";
import type { Router } from "../../router.ts";
import type { Call } from "../../running/call.ts";
import { placeOf } from "../../running/starts.ts";
import { builder, codeIn, eachOf, type Value } from "../../running/values.ts";
import type { Framework } from "../framework.ts";
import { describeNodeHandler } from "./node-handlers.ts";
import { methodOf, pathsOf } from "./node-routes.ts";

const NAMES_PATH = /path|prefix|url|base|root|mount|endpoint|version$|^api$/i;
const NAMES_MIDDLEWARE = /middleware|auth|guard|check|verify|require|protect|limit|handler|rout/i;
const SETTINGS = /^(?:process\.env|import\.meta\.env|config|nconf)\b/;

/** Express knows such a function by its four parameters. */
const handlesErrors = (value: Value): boolean => value.is === "function" && value.code.parameters.length === 4;

/** What is not known may be a path or middleware, so it goes by its name and its origin. */
function isPath(value: Value): boolean {
  if (value.is !== "opaque") return value.is === "text";
  if (SETTINGS.test(value.outside ?? "")) return true;
  if (value.given) return /^get(?:OrThrow)?$|(?:path|prefix|url)$/i.test(value.name);
  // Middleware is mostly a function that can be seen, a library's, or one that the caller gives.
  const isOwn = value.outside === undefined && !value.isGiven && !NAMES_MIDDLEWARE.test(value.name);
  return isOwn || NAMES_PATH.test(value.name);
}

function addRoutes(router: Router, paths: string[], handlers: Value[], call: Call, run: RouteRun): void {
  const method = methodOf(call.name);
  const code = codeIn(
    handlers.flatMap((one) => (one.is === "list" ? one.items : one)).findLast((one) => !handlesErrors(one)),
  );
  const handler = code?.is === "function" ? code : undefined;
  for (const path of method ? paths : []) {
    run.route(router, {
      methods: method ? [method] : [],
      path: path === "/" ? "" : path,
      place: call.place,
      handler: handler?.code.name ? placeOf(handler) : undefined,
      describe: async () => describeNodeHandler(handler, await run.commentAbove(call.code.line, call.place.path)),
      isGuess: router.settings.has("guessed"),
    });
  }
}

export const express: Framework = {
  name: "Express",
  files: /\.[cm]?[jt]s$/,
  sign: /\bexpress\b|\bRouter\(|\b(?:app|\w*[rR]outer|routes|api|server)\s*\.(?:use|route|all|get|post|put|patch|delete)\(/,

  onCall(call, run) {
    const { outside = "", receiver, args, name, place } = call;
    if (outside === "express") return run.router(express, place, { isApp: true });
    if (/^(?:express\.Router|express-promise-router)$/.test(outside)) return run.router(express, place);

    // A file that is loaded by its folder gets its application from code that cannot be followed.
    if (receiver?.is !== "opaque" || !methodOf(name) || args.length < 2 || !codeIn(args.at(-1))) return undefined;
    const isTyped = /^(?:express\.)?(?:Express|Application|I?Router)$/.test(receiver.type?.type.name ?? "");
    const isNamedSo =
      /^app$|[rR]outer$/.test(receiver.name) && receiver.isGiven && pathsOf(args[0])[0]?.startsWith("/");
    if (!isTyped && !isNamedSo) return undefined;
    const router = run.router(express, place, { isApp: receiver.name === "app" });
    if (!isTyped) router.settings.set("guessed", receiver);
    return express.onRouter?.(router, call, run);
  },

  onRouter(router, call, run) {
    const [first, ...others] = call.args;
    if (call.name === "route") {
      const paths = pathsOf(first);
      return builder((next) => void addRoutes(router, paths, next.args, next, run));
    }
    // With one argument, `get` reads a setting.
    if (methodOf(call.name) && others.length > 0) addRoutes(router, pathsOf(first), others, call, run);
    if (call.name !== "use") return router;
    const hasPath = others.length > 0 && eachOf(first).some(isPath);
    if (hasPath) for (const path of pathsOf(first)) run.handOver(router, path, call.place);
    for (const inner of call.args.flatMap(eachOf)) {
      if (inner.is === "router") for (const path of hasPath ? pathsOf(first) : [""]) run.mount(router, path, inner);
    }
    return router;
  },
};
