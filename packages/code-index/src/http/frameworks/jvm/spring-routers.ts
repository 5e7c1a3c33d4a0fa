import { methodsIn } from "../../mappings.ts";
import { joinPaths } from "../../paths.ts";
import type { RouteRun } from "../../route-run.ts";
import { ANY, METHODS, type Router } from "../../router.ts";
import type { Call } from "../../running/call.ts";
import { placeOf } from "../../running/starts.ts";
import { textOf } from "../../running/texts.ts";
import { entryOf, type Table, text, type Value } from "../../running/values.ts";
import type { Framework } from "../framework.ts";
import { fromSpring, springApplicationAt } from "./spring.ts";

/** These predicates say nothing of the path or the method. */
const OTHER_PREDICATE = /^(?:accept|contentType|headers|queryParam|param|all|version|pathExtension)$/;

/** What a request must be like: a table of its path and its method, or a path alone. */
const predicate = (path: string, methods: string[]): Table => ({
  is: "table",
  entries: new Map<string, Value>([
    ["path", text(path)],
    ["methods", { is: "list", items: methods.map(text) }],
  ]),
});
const pathOf = (value: Value | undefined) => textOf(value?.is === "table" ? entryOf(value, "path") : value);
const methodsOf = (value: Value | undefined) => methodsIn(entryOf(value, "methods"));

function predicateOf({ name, args: [first], receiver }: Call): Value | undefined {
  if (METHODS.includes(name)) return predicate(pathOf(first), [name]);
  if (name === "path") return predicate(pathOf(first), []);
  if (name === "method") return predicate("", methodsIn(first));
  if (OTHER_PREDICATE.test(name)) return predicate("", []);
  if (receiver?.is !== "table" && receiver?.is !== "text") return undefined;
  if (name === "or" && first) return { is: "list", items: [receiver, first] };
  if (name !== "and") return undefined;
  return predicate(joinPaths(pathOf(receiver), pathOf(first)), [...methodsOf(receiver), ...methodsOf(first)]);
}

const optionsOf = (value: Value | undefined) => (value?.is === "list" ? value.items : [value]);

function addRoute(router: Router, condition: Value | undefined, { name, args, place }: Call, run: RouteRun): void {
  const handler = args.at(-1);
  for (const one of optionsOf(condition)) {
    const methods = METHODS.includes(name) ? [name] : [...methodsOf(one), ...methodsIn(router.settings.get("methods"))];
    run.route(router, {
      methods: methods.length > 0 ? methods : [ANY],
      path: fromSpring(pathOf(one)),
      place,
      handler: handler?.is === "function" && handler.code.name ? placeOf(handler) : undefined,
    });
  }
}

/** What is nested is a router, or a function that fills one or gives one. */
async function nest(router: Router, condition: Value | undefined, call: Call, run: RouteRun): Promise<void> {
  const inner = call.args.at(-1);
  for (const one of optionsOf(condition)) {
    const group = run.group(router, fromSpring(pathOf(one)), call.place);
    if (methodsOf(one).length > 0) group.settings.set("methods", { is: "list", items: methodsOf(one).map(text) });
    const isBlock = call.place.path.endsWith(".kt");
    const made =
      inner?.is === "function" ? await run.invoke(isBlock ? { ...inner, self: group } : inner, [group]) : inner;
    if (made?.is === "router" && made !== group) run.mount(group, "", made);
  }
}

export const springRouters: Framework = {
  name: "Spring's router functions",
  files: /\.(?:java|kt)$/,
  sign: /\bRouterFunctions?\b|\b(?:coRouter|router)\s*\{/,

  async onCall(call, run) {
    const { name, args, receiver, scope, place } = call;
    if (!(await run.sources.textOf(place.path)).includes("springframework.web.")) return undefined;
    const self = scope.get("this");
    const current = self?.is === "router" && self.framework === springRouters.name ? self : undefined;
    const [first] = args;
    if (/^(?:coRouter|router)$/.test(name) && first?.is === "function") {
      const router = run.router(springRouters, place);
      await run.invoke({ ...first, self: router }, []);
      return router;
    }
    if (current && receiver && name === "nest") return nest(current, receiver, call, run).then(() => current);
    const isStatic = !receiver || (receiver.is === "opaque" && receiver.name === "RouterFunctions");
    const hasHandler = args.length > 1 || first?.is === "function";
    if (current && !receiver && (hasHandler || name === "add")) return springRouters.onRouter?.(current, call, run);
    if (!isStatic || !/^(?:route|nest)$/.test(name)) return predicateOf(call);
    const router = run.router(springRouters, place);
    return args.length > 1 ? springRouters.onRouter?.(router, call, run) : router;
  },

  async onRouter(router, call, run) {
    const { name, args } = call;
    const condition = args.length > 1 ? args[0] : undefined;
    if (METHODS.includes(name) || /^(?:route|andRoute)$/.test(name)) addRoute(router, condition, call, run);
    else if (/^(?:nest|andNest|path)$/.test(name)) await nest(router, condition, call, run);
    else if (/^(?:and|andOther|add)$/.test(name) && args[0]?.is === "router") run.mount(router, "", args[0]);
    return router;
  },

  /** Spring serves each router that a bean gives. */
  async onEnd(run) {
    const mounted = new Set(run.routers.flatMap(({ mounts }) => mounts.map(({ router }) => router)));
    for (const router of run.routers.filter((one) => one.framework === springRouters.name && !mounted.has(one))) {
      run.mount(await springApplicationAt(router.place, run), "", router);
    }
  },
};
