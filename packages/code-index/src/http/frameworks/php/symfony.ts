import { roleOf } from "@docent/common/file-role";
import picomatch from "picomatch";
import { joinPaths } from "../../paths.ts";
import type { RouteRun } from "../../route-run.ts";
import type { Router } from "../../router.ts";
import { methodsOf } from "../../running/members.ts";
import { textOf } from "../../running/texts.ts";
import { type Class, entryOf } from "../../running/values.ts";
import { serviceOf } from "../../services.ts";
import type { Framework } from "../framework.ts";
import { type Entry, entriesOf, resourceOf } from "./symfony-files.ts";
import { type Declaration, declarationsOn, greedyIn, keysOf, methodsIn, valuesOf } from "./symfony-marks.ts";
import { addRoutes, controllerOf, withHoles } from "./symfony-routes.ts";

/** The files that the kernel loads by itself. */
const MAIN_FILE = /(?:^|\/)(?:config\/routes(?:\/(?:dev\/|prod\/)?[^/]+)?|app\/config\/routing)\.(?:ya?ml|php)$/;
const NO_PREFIX: Declaration = { paths: [], methods: [], optional: [], greedy: [], line: 0 };

const routerOfFile = (path: string, run: RouteRun) => run.sharedRouter(symfony, path, { path, line: 1, end: 1 }, false);

/** Symfony puts a class's path right before a method's, with no slash of its own. */
function combined(outer: Declaration, own: Declaration): Declaration {
  const [starts, ends] = [outer.paths.length > 0 ? outer.paths : [""], own.paths.length > 0 ? own.paths : [""]];
  const isByLocale = starts.length > 1 && starts.length === ends.length;
  return {
    paths: starts.flatMap((start, at) => (isByLocale ? [ends[at]] : ends).map((end) => start + end)),
    methods: [...outer.methods, ...own.methods],
    optional: [...outer.optional, ...own.optional],
    greedy: [...outer.greedy, ...own.greedy],
    line: own.line,
  };
}

async function readController(controller: Class, run: RouteRun): Promise<void> {
  const router = routerOfFile(controller.scope.path, run);
  const ofClass = await declarationsOn(controller, run);
  const methods = await methodsOf(controller, run);
  let hasRoutes = false;
  for (const method of methods) {
    const defaults = method.code.parameters.flatMap(({ name, fallback }) => (fallback ? name : []));
    for (const own of await declarationsOn(method, run)) {
      const declaration = combined(ofClass[0] ?? NO_PREFIX, { ...own, optional: [...own.optional, ...defaults] });
      addRoutes(router, declaration, method, { path: method.scope.path, line: own.line, end: own.line }, run);
      hasRoutes = true;
    }
  }
  const invoked = hasRoutes ? undefined : methods.find(({ code }) => code.name === "__invoke");
  for (const own of invoked ? ofClass : []) {
    const place = { path: controller.scope.path, line: own.line, end: own.line };
    addRoutes(router, combined(NO_PREFIX, own), invoked, place, run);
  }
}

function prefixesOf(entry: Entry | undefined): string[] {
  if (!entry) return [""];
  const own = valuesOf(entry.options.get("prefix")).map(withHoles);
  return prefixesOf(entry.outer).flatMap((start) => (own.length > 0 ? own.map((end) => joinPaths(start, end)) : start));
}

async function addEntry(router: Router, entry: Entry, run: RouteRun): Promise<void> {
  const { options, place } = entry;
  const controller = options.get("controller") ?? entryOf(options.get("defaults"), "_controller");
  const declaration = {
    paths: prefixesOf(entry.outer).flatMap((start) =>
      valuesOf(options.get("path")).map((end) => joinPaths(start, end)),
    ),
    methods: methodsIn(options.get("methods")),
    optional: keysOf(options.get("defaults")),
    greedy: greedyIn(options.get("requirements")),
    line: place.line,
  };
  addRoutes(router, declaration, await controllerOf(controller, place.path, run), place, run);
}

function filesImportedBy(entry: Entry, { sources: { paths } }: RouteRun): string[] {
  const service = serviceOf(entry.place.path, paths);
  const isAll = textOf(entry.options.get("resource")) === "routing.controllers";
  if (isAll) return paths.filter((path) => path.endsWith(".php") && serviceOf(path, paths) === service);
  const resource = resourceOf(entry, paths)?.replace(/\/$/, "");
  if (!resource) return [];
  const isMatch = picomatch([resource, `${resource}/**`]);
  return paths.filter((path) => /\.(?:ya?ml|php)$/.test(path) && isMatch(path));
}

/** `routers` has those of the controllers and of the route files that have been read, by their files. */
async function readRouteFile(path: string, routers: Map<string, Router>, run: RouteRun): Promise<Router> {
  const router = routerOfFile(path, run);
  routers.set(path, router);
  for (const entry of await entriesOf(path, run)) {
    if (entry.options.has("path")) await addEntry(router, entry, run);
    if (!entry.options.has("resource")) continue;
    for (const file of filesImportedBy(entry, run)) {
      const isRouteFile = !file.endsWith(".php") || /(?:^|\/)config\//.test(file);
      const inner = routers.get(file) ?? (isRouteFile ? await readRouteFile(file, routers, run) : undefined);
      if (inner) for (const prefix of prefixesOf(entry)) run.mount(router, prefix, inner);
    }
  }
  return router;
}

export const symfony: Framework = {
  name: "Symfony",
  files: /\.php$/,
  sign: /\\Routing\\(?:Annotation|Attribute)\b|\\Configuration\\Route\b|\\RestBundle\\Controller\\Annotations|\bRoutingConfigurator\b|\bSymfony\\Bundle\\FrameworkBundle\\(?:FrameworkBundle|Kernel|Controller)\b/,

  async onDeclared(declared, _marks, run) {
    if (declared.is === "class" && !declared.code.kind) await readController(declared, run);
  },

  async onEnd(run) {
    const { paths } = run.sources;
    const controllers = run.routers.filter(({ framework }) => framework === symfony.name);
    const routers = new Map(controllers.map((router) => [router.place.path, router]));
    const mainFiles = paths.filter((path) => MAIN_FILE.test(path) && roleOf(path) !== "test");
    for (const path of mainFiles) (routers.get(path) ?? (await readRouteFile(path, routers, run))).isApp = true;
  },
};
