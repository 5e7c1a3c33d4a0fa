import { keyOfPath, methodsFit } from "../../matching.ts";
import { joinPaths } from "../../paths.ts";
import type { RouteRun } from "../../route-run.ts";
import type { Router } from "../../router.ts";
import { lineageOf, methodsOf } from "../../running/members.ts";
import { placeOf } from "../../running/starts.ts";
import { knownText, textOf } from "../../running/texts.ts";
import { type Class, eachOf, entryOf, opaque, text, type Value } from "../../running/values.ts";
import { serviceOf } from "../../services.ts";
import type { Framework } from "../framework.ts";
import { type Decorators, decoratorsOf } from "./nest-decorators.ts";
import { describeNest } from "./nest-handlers.ts";
import { controllersOf, type Registered } from "./nest-modules.ts";
import { methodOf, pathsOf, SCRIPTS } from "./node-routes.ts";

const methodNamed = (name: string) => (name === "Sse" ? "GET" : methodOf(name.toLowerCase()));
const nameOfMember = (value: Value | undefined) => (value?.is === "opaque" ? value.name : undefined);

/** Only versioning by URI shows in a path. */
function versionsOf({ settings }: Router, own: Value | undefined): string[] {
  const options = settings.get("#versioning");
  if (!options || (nameOfMember(entryOf(options, "type")) ?? "URI") !== "URI") return [""];
  const given = textOf(entryOf(options, "prefix"), "v");
  const prefix = given === "false" ? "" : given;
  const versions = eachOf(own ?? entryOf(options, "defaultVersion"));
  const parts = versions.map((one) => (nameOfMember(one) === "VERSION_NEUTRAL" ? "" : `/${prefix}${textOf(one)}`));
  return parts.length > 0 ? parts : [""];
}

function globalPrefixOf({ settings }: Router, method: string, path: string): string {
  const own = keyOfPath(path);
  const excludes = (rule: Value) => {
    const excluded = nameOfMember(entryOf(rule, "method"))?.replace("ALL", "ANY");
    const written = knownText(entryOf(rule, "path") ?? rule)?.replace("(.*)", "*");
    const fits = (one: string) =>
      one.endsWith("*}") ? own.startsWith(keyOfPath(one).slice(0, -2)) : own === keyOfPath(one);
    return written !== undefined && methodsFit(excluded, method) && pathsOf(text(written)).some(fits);
  };
  return eachOf(settings.get("#exclude")).some(excludes) ? "" : textOf(settings.get("#prefix"));
}

/** A class inherits the `@Controller` of its base. */
async function controllerMarksOf(controller: Class, run: RouteRun): Promise<Decorators | undefined> {
  for (const one of await lineageOf(controller, run)) {
    const marks = one.is === "class" ? await decoratorsOf(one.code.marks, one, run) : undefined;
    if (marks?.has("Controller")) return marks;
  }
  return undefined;
}

async function addRoutes(
  app: Router,
  { controller, prefix }: Registered,
  isGuess: boolean,
  run: RouteRun,
): Promise<void> {
  const ofClass = await controllerMarksOf(controller, run);
  if (!ofClass) return;
  const [options] = ofClass.get("Controller") ?? [];
  const starts = pathsOf((options?.is === "table" ? entryOf(options, "path") : options) ?? text(""));
  const handlers = await methodsOf(controller, run);
  for (const handler of handlers) {
    if (handlers.find(({ code }) => code.name === handler.code.name) !== handler) continue;
    const marks = await decoratorsOf(handler.code.marks, handler, run);
    const [name = "", [own = text("")] = []] = [...marks].find(([one]) => methodNamed(one)) ?? [];
    const method = methodNamed(name);
    if (!method) continue;
    const paths = starts.flatMap((start) =>
      pathsOf(own).map((end) => joinPaths(prefix, start, end).replace(/\/$/, "")),
    );
    const versions = versionsOf(app, marks.get("Version")?.[0] ?? entryOf(options, "version"));
    for (const path of paths) {
      for (const version of versions) {
        run.route(app, {
          methods: [method],
          path: joinPaths(globalPrefixOf(app, method, path), version, path),
          place: placeOf(handler),
          describe: () => describeNest(handler, marks, ofClass, method, run),
          isGuess,
        });
      }
    }
  }
}

async function classesIn(path: string, run: RouteRun): Promise<Class[]> {
  const module = await run.module(path);
  const values = module?.code.map((part) =>
    part.is === "class" && part.kind !== "abstract" ? module.valueOf(part) : undefined,
  );
  return values?.filter((value) => value?.is === "class") ?? [];
}

export const nest: Framework = {
  name: "NestJS",
  files: SCRIPTS,
  sign: /@\w{0,40}Controller\(|\bNestFactory\.create\b/,

  onCall({ outside, args: [root = opaque()], place }, run) {
    if (outside !== "@nestjs/core.NestFactory.create") return undefined;
    const app = run.router(nest, place, { isApp: true });
    app.settings.set("#module", root);
    return app;
  },

  onRouter(app, { name, args: [first, second] }) {
    if (name === "enableVersioning") app.settings.set("#versioning", first ?? opaque());
    if (name === "setGlobalPrefix" && first) {
      app.settings.set("#prefix", first);
      app.settings.set("#exclude", entryOf(second, "exclude") ?? opaque());
    }
    // These give a provider or a server, and the others give the application again.
    return /^(?:get|resolve|select)/.test(name) ? opaque(name) : app;
  },

  async onEnd(run) {
    const apps = run.routers.filter(
      ({ framework, start }) => framework === nest.name && !(start && run.entered.has(start)),
    );
    const served = new Set<Class["code"]>();
    for (const app of apps) {
      for (const registered of await controllersOf(app.settings.get("#module"), run)) {
        for (const one of await lineageOf(registered.controller, run)) if (one.is === "class") served.add(one.code);
        await addRoutes(app, registered, false, run);
      }
    }
    // A controller that no module is seen to list may be registered by code that cannot be followed.
    const projectOf = (path: string) => serviceOf(path, run.sources.paths);
    for (const path of run.filesOf(nest)) {
      const [only, another] = apps.filter(({ place }) => projectOf(place.path) === projectOf(path));
      for (const controller of await classesIn(path, run)) {
        if (served.has(controller.code)) continue;
        const app = only && !another ? only : run.router(nest, placeOf(controller));
        await addRoutes(app, { controller, prefix: "" }, app === only, run);
      }
    }
  },
};
