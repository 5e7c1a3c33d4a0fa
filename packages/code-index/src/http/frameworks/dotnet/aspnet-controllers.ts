import { grouped } from "@docent/common/lists";
import { methodsIn } from "../../mappings.ts";
import { joinPaths } from "../../paths.ts";
import type { RouteRun } from "../../route-run.ts";
import { ANY, METHODS } from "../../router.ts";
import type { Call } from "../../running/call.ts";
import { lineageOf } from "../../running/members.ts";
import { placeOf } from "../../running/starts.ts";
import { holeFor, textOf } from "../../running/texts.ts";
import type { Class } from "../../running/values.ts";
import { serviceOf } from "../../services.ts";
import { type AnnotatedMethod, annotatedMethodsOf, classesOf, markNamed, textIn, valueIn } from "../annotations.ts";
import type { Framework } from "../framework.ts";
import { fromAspNet, HOLDS_CONTROLLERS } from "./aspnet.ts";
import { type Action, conventionalPaths, conventionsIn } from "./aspnet-conventions.ts";
import { describeAspNetHandler } from "./aspnet-handlers.ts";
import { applyPathBases, type Rewrites, rewritesIn, spelled } from "./aspnet-rewrites.ts";

/** A controller, with what all the parts of a partial class say. */
interface Controller {
  name: string;
  marks: Call[];
  templates: string[];
  /** In Web API 2, a method's name gives its verb. */
  isWebApi: boolean;
}

const VERB = /^Http(Get|Post|Put|Patch|Delete|Head|Options)(?:Attribute)?$/;
const ROUTE = /^Route(?:Prefix)?(?:Attribute)?$/;

/** A controller's routes depend on other files, so they are read when all are known. */
const classesByRun = new WeakMap<RouteRun, Class[]>();

function verbsIn({ name, args }: Call): string[] {
  const verb = VERB.exec(name)?.[1];
  if (verb) return [verb.toUpperCase()];
  return name === "AcceptVerbs" ? args.flatMap(methodsIn) : [];
}

function templateIn(mark: Call): string | undefined {
  if (mark.name === "AcceptVerbs") return mark.named.has("Route") ? textOf(mark.named.get("Route")) : undefined;
  const given = valueIn(mark, "template");
  if (VERB.test(mark.name) || ROUTE.test(mark.name)) return given && textOf(given);
  // A project's own attribute makes its template in code.
  return /\wRoute$/.test(mark.name) ? joinPaths(holeFor(mark.name), textOf(given)) : undefined;
}

async function controllerOf(parts: Class[], run: RouteRun): Promise<Controller | undefined> {
  const name = parts[0]?.code.name ?? "";
  const bases: string[] = [];
  const marks: Call[] = [];
  let templates: string[] = [];
  const above: Class[] = [];
  for (const part of parts) {
    bases.push(...(await lineageOf(part, run)).flatMap((one) => (one.is === "opaque" ? one.name : [])));
    above.push(...(await classesOf(part, run)).slice(1).filter(({ code }) => code.kind !== "interface"));
  }
  for (const holder of [...parts, ...above]) {
    const own = await run.marksOf(holder.code.marks, holder);
    marks.push(...own);
    if (templates.length === 0) templates = own.flatMap((mark) => templateIn(mark) ?? []);
  }
  const isMarked = markNamed(marks, /^(?:Api)?Controller$/) || bases.some((base) => /Controller(?:Base)?$/.test(base));
  const isNamedSo = name.endsWith("Controller") && templates.length > 0;
  if ((!isMarked && !isNamedSo) || markNamed(marks, /^NonController$/)) return undefined;
  return { name: name.replace(/Controller$/, ""), marks, templates, isWebApi: bases.includes("ApiController") };
}

function isAction({ handler: { code, holder }, declarations, marks }: AnnotatedMethod): boolean {
  const { keywords = [], name } = code;
  const overridesLibrary = keywords.includes("override") && declarations.length === 1;
  const isOpen = keywords.includes("public") && !keywords.includes("static") && holder?.code.kind !== "interface";
  return isOpen && !overridesLibrary && name !== "Dispose" && !markNamed(marks, /^NonAction$/);
}

/** A verb with a template is a route of its own. Those without one limit the other routes. */
function endpointsOf(marks: Call[], usual: string[]): { methods: string[]; template?: string }[] {
  const limits = marks.filter((mark) => templateIn(mark) === undefined).flatMap(verbsIn);
  const shared = limits.length > 0 ? limits : usual;
  const templated = marks.filter((mark) => templateIn(mark) !== undefined);
  const endpoints = templated.map((mark) => ({
    methods: verbsIn(mark).length > 0 ? verbsIn(mark) : shared,
    template: templateIn(mark),
  }));
  const hasRoute = templated.some((mark) => verbsIn(mark).length === 0);
  return endpoints.length === 0 || (limits.length > 0 && !hasRoute) ? [...endpoints, { methods: shared }] : endpoints;
}

function attributedPaths({ templates }: Controller, template: string, action: Action, rewrites: Rewrites): string[] {
  const starts = /^~?\//.test(template) || templates.length === 0 ? [""] : templates;
  const tokens: Record<string, string> = {
    controller: action.controller,
    action: action.name,
    area: action.area ?? "",
  };
  return starts
    .map((start) => joinPaths(start.replace(/^~/, ""), template.replace(/^~/, "")))
    .map((path) =>
      path.replace(/[[{](controller|action|area)[\]}]/gi, (whole, token: string) => {
        const name = tokens[token.toLowerCase()];
        return name ? spelled(token, name, whole.startsWith("[") ? rewrites.tokens : undefined) : whole;
      }),
    )
    .flatMap(fromAspNet);
}

async function addAction(controller: Controller, part: Class, method: AnnotatedMethod, run: RouteRun): Promise<void> {
  const { handler, marks } = method;
  const service = serviceOf(part.scope.path, run.sources.paths);
  const application = run.sharedRouter(aspNetControllers, service, placeOf(part));
  const { name = "", parameters } = handler.code;
  const action: Action = {
    controller: controller.name,
    name: textIn(markNamed(marks, /^ActionName$/)) ?? name.replace(/Async$/, ""),
    area: textIn(markNamed(controller.marks, /^Area$/)),
    parameters: parameters.map((one) => one.name.toLowerCase()),
  };
  const byName = METHODS.find((verb) => name.toUpperCase().startsWith(verb)) ?? "POST";
  const readsBodies = controller.isWebApi || markNamed(controller.marks, /^ApiController$/) !== undefined;
  const rewrites = await rewritesIn(service, run);
  const isMoved =
    rewrites.movesAll || [...controller.marks, ...marks].some((one) => rewrites.movingMarks.includes(one.name));
  // An override that has routes of its own does not inherit any.
  const nearest = marks.find((mark) => templateIn(mark) !== undefined)?.scope.path;
  const routing = marks.filter((mark) => templateIn(mark) === undefined || mark.scope.path === nearest);
  for (const { methods, template } of endpointsOf(routing, [controller.isWebApi ? byName : ANY])) {
    const isAttributed = template !== undefined || controller.templates.length > 0;
    const declared = isAttributed
      ? attributedPaths(controller, template ?? "", action, rewrites)
      : conventionalPaths(await conventionsIn(service, controller.isWebApi, run), action, rewrites);
    // A convention may also give a route to an action that has none.
    const paths = isMoved
      ? (declared.length > 0 ? declared : [""]).map((path) => joinPaths(holeFor("convention"), path))
      : declared;
    for (const path of paths) {
      const place = placeOf(handler);
      const describe = async (whole: string) => ({
        ...(await describeAspNetHandler(method, { path: whole, methods, readsBodies }, run)),
        tags: [controller.name],
      });
      run.route(application, { methods, path, place, handler: place, describe });
    }
  }
}

export const aspNetControllers: Framework = {
  name: "ASP.NET controllers",
  files: /\.cs$/,
  sign: /\bclass \w*Controller\b|\[(?:ApiController|Http(?:Get|Post|Put|Patch|Delete))\b|:\s*Controller(?:Base)?\b/,

  onDeclared(type, _marks, run) {
    if (type.is !== "class" || type.code.kind || type.code.typeParameters) return;
    classesByRun.set(run, [...(classesByRun.get(run) ?? []), type]);
  },

  async onEnd(run) {
    const keyOf = ({ code, scope: { path } }: Class) =>
      code.keywords?.includes("partial") ? `${code.name} ${path.replace(/[^/]*$/, "")}` : code;
    for (const [, parts] of grouped(classesByRun.get(run) ?? [], keyOf)) {
      await run.apart(async () => {
        const controller = await controllerOf(parts, run);
        if (!controller) return;
        for (const part of parts) {
          for (const method of (await annotatedMethodsOf(part, run)).filter(isAction))
            await addAction(controller, part, method, run);
        }
      }, parts[0]?.scope.path);
    }
    await applyPathBases(aspNetControllers.name, run);
    for (const group of run.routers.filter((one) => one.settings.get(HOLDS_CONTROLLERS) === one)) {
      const controllers = run.sharedRouter(
        aspNetControllers,
        serviceOf(group.place.path, run.sources.paths),
        group.place,
      );
      run.mount(group, "", controllers, { replacesPrefix: true });
    }
  },
};
