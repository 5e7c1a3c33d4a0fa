import { fromBraces } from "../../paths.ts";
import type { RouteRun } from "../../route-run.ts";
import type { Router } from "../../router.ts";
import type { Call } from "../../running/call.ts";
import { textOf, textsOf } from "../../running/texts.ts";
import { eachOf, entryOf, text, type Value } from "../../running/values.ts";
import type { Framework } from "../framework.ts";
import { describeHono, describeOpenApiRoute } from "./hono-handlers.ts";
import { functionIn, methodOf, methodsIn, ownPath, pathsOf, placeOfHandler, SCRIPTS } from "./node-routes.ts";

const MAKES_APP =
  /^(?:npm:|jsr:)?(?:(?:@hono\/)?hono(?:\/tiny|\/quick)?\.Hono|@hono\/zod-openapi\.OpenAPIHono|hono\/factory\.createFactory\(\)\.createApp|honox\/server\.createApp)$/;

/** A parameter's pattern follows it in braces, as in `/:id{[0-9]+}`. */
function pathsIn(value: Value | undefined): string[] {
  const withoutPatterns = (path: string) =>
    path.replace(/(:\w+)\{(?!\?)((?:[^{}]|\{[^{}]*\})*)\}/g, (_, name, rule) =>
      /^\.[*+]/.test(rule) ? `${name}*` : name,
    );
  const written = value?.is === "list" ? value.items.flatMap(textsOf) : textsOf(value);
  return written.flatMap((path) => pathsOf(text(withoutPatterns(path))));
}

function isMiddleware(value: Value | undefined): boolean {
  const isLibraryCall = value?.is === "opaque" && value.outside?.endsWith("()");
  return isLibraryCall || functionIn(value) !== undefined;
}

function addRoute(
  router: Router,
  methods: string[],
  paths: Value | undefined,
  handlers: Value[],
  call: Call,
  run: RouteRun,
): void {
  const handler = functionIn(handlers.at(-1));
  const { place } = call;
  if (paths) router.settings.set("#path", paths);
  for (const path of pathsIn(router.settings.get("#path") ?? text("/"))) {
    run.route(router, {
      methods,
      path: ownPath(path),
      place,
      handler: placeOfHandler(handler, place),
      describe: async () => describeHono(handler, handlers, place.path, await run.commentAbove(place.line, place.path)),
    });
  }
}

function addOpenApiRoute(router: Router, { args: [route, given], place }: Call, run: RouteRun): void {
  const handler = functionIn(given);
  for (const path of pathsIn(entryOf(route, "path"))) {
    run.route(router, {
      methods: methodsIn(entryOf(route, "method")),
      path: ownPath(fromBraces(path)),
      place,
      handler: placeOfHandler(handler, place),
      describe: () => describeOpenApiRoute(route, place.path),
    });
  }
}

export const hono: Framework = {
  name: "Hono",
  files: SCRIPTS,
  sign: /\b(?:OpenAPI)?Hono\b|\.createApp\(\)|\.openapi\(\s*(?:[\w.]+,|createRoute)|\.(?:get|post|put|patch|delete)\(\s*["'`]\/[^\n]{0,200}\(c\b/,

  onCall({ outside = "", args, place }, run) {
    if (outside === "@hono/zod-openapi.createRoute") return args[0];
    if (outside === "hono/factory.createFactory().createHandlers") return { is: "list", items: args };
    if (!MAKES_APP.test(outside)) return undefined;
    const app = run.router(hono, place, { isApp: true });
    // What `basePath` gives shares its routes with this, so mounting either mounts them all.
    app.settings.set("#origin", app);
    return app;
  },

  onRouter(router, call, run) {
    const { name, args } = call;
    const [first, second] = args;
    const method = methodOf(name);
    // A call without a path has that of the call before it.
    const hasPath = second !== undefined && !isMiddleware(first);
    if (method && first)
      addRoute(router, [method], hasPath ? first : undefined, args.slice(hasPath ? 1 : 0), call, run);
    if (name === "on") addRoute(router, methodsIn(first), second, args.slice(2), call, run);
    if (/^doc(?:31)?$/.test(name)) addRoute(router, ["GET"], first, [], call, run);
    if (name === "mount" || (name === "use" && hasPath))
      for (const path of pathsIn(first)) run.handOver(router, path, call.place);
    if (name === "openapi") addOpenApiRoute(router, call, run);
    if (name === "basePath") return run.group(router, pathsIn(text(textOf(first)))[0] ?? "", call.place);
    for (const inner of name === "route" ? eachOf(second) : []) {
      const origin = inner.is === "router" ? inner.settings.get("#origin") : undefined;
      if (origin?.is === "router") for (const path of pathsIn(first)) run.mount(router, ownPath(path), origin);
    }
    return router;
  },
};
