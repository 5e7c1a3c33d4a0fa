import { joinPaths } from "../../paths.ts";
import { fromRegex } from "../../regex-paths.ts";
import type { RouteRun } from "../../route-run.ts";
import type { DeclaredParameter, Router } from "../../router.ts";
import { argumentOf, type Call } from "../../running/call.ts";
import { placeOf } from "../../running/starts.ts";
import { knownText, textOf, textsOf } from "../../running/texts.ts";
import { eachOf, opaque, text, type Value } from "../../running/values.ts";
import type { Framework } from "../framework.ts";
import { type Answer, answersOf, describeAnswer } from "./django-views.ts";
import { answersOfViewset, lookupOf, pathsOfPart } from "./django-viewsets.ts";
import { fromAngles, typedParametersIn } from "./python-views.ts";

const URLS = /^django\.(?:conf\.)?urls\.(?:\w+\.)?(path|re_path|url|include|i18n_patterns)$/;
const ROUTERS = /^rest_framework\w*\.routers\.\w*Router$/;

const routersIn = (value: Value | undefined) => eachOf(value).filter((one) => one.is === "router");

function addAnswer(
  router: Router,
  path: string,
  answer: Answer,
  inPath: DeclaredParameter[],
  { place }: Call,
  run: RouteRun,
): void {
  const handler = answer.code && placeOf(answer.code);
  run.route(router, {
    methods: [answer.method],
    path,
    place,
    handler,
    describe: () => describeAnswer(answer, inPath, run),
  });
}

/** The patterns of a module that a file names. Those of another project are not known. */
async function patternsOf(spelling: string, from: string, run: RouteRun): Promise<Router[]> {
  const path = await run.sources.moduleOf(from, spelling);
  return path === undefined ? [] : routersIn(await (await run.module(path))?.variable("urlpatterns"));
}

/** `include` takes patterns, a module or its name, and any of them paired with an application's name. */
async function included({ args: [given], place }: Call, run: RouteRun): Promise<Value> {
  const [first] = eachOf(given);
  const spelling = knownText(first) ?? (first?.is === "opaque" ? first.outside : undefined);
  const named = spelling === undefined ? [] : await patternsOf(spelling, place.path, run);
  return { is: "list", items: [...named, ...routersIn(given)] };
}

/** Each URL pattern is a router of its own, which holds its view's routes or what it includes. */
async function patternOf(call: Call, isRegex: boolean, run: RouteRun): Promise<Router> {
  const router = run.router(django, call.place);
  const target = argumentOf(call, 1, "view");
  const isNested = target?.is === "list" || (target?.is === "opaque" && !target.given && target.name === "urls");
  const answers = isNested ? [] : await answersOf(target, run);
  for (const rule of textsOf(argumentOf(call, 0, "route", "regex"))) {
    const inPath = typedParametersIn(rule, call.place.path);
    for (const path of isRegex ? fromRegex(rule) : [fromAngles(rule)]) {
      for (const inner of routersIn(target)) run.mount(router, path, inner);
      if (isNested && routersIn(target).length === 0) run.handOver(router, path, call.place);
      for (const answer of answers) addAnswer(router, path, answer, inPath, call, run);
    }
  }
  return router;
}

/** A router of REST framework. A nested one stands below one object of a viewset of its parent. */
function restRouterOf(call: Call, run: RouteRun): Router {
  const router = run.router(django, call.place);
  // They are one list, since `router.registry.extend(other.registry)` adds to the URLs.
  const served: Value = { is: "list", items: [router] };
  router.settings.set("urls", served);
  router.settings.set("registry", served);
  const slash = knownText(call.named.get("trailing_slash"));
  router.settings.set("trailing_slash", text(slash === "false" || slash === "" ? "" : "/"));
  const parent = argumentOf(call, 0, "parent_router");
  if (parent?.is !== "router") return router;
  const prefix = textOf(argumentOf(call, 1, "parent_prefix"));
  const lookup = textOf(parent.settings.get(`#lookup ${prefix}`), "pk");
  router.prefix = joinPaths(
    parent.prefix,
    pathsOfPart(prefix)[0] ?? "",
    `{${textOf(call.named.get("lookup"), "nested")}_${lookup}}`,
  );
  return router;
}

export const django: Framework = {
  name: "Django",
  files: /\.py$/,
  sign: /\burlpatterns\b|\bROOT_URLCONF\b|\b(?:Default|Simple)Router\b|[rR]outer\w{0,40}\.register\(|\bdjango\.(?:conf\.)?urls import [^\n]{0,80}\b(?:path|re_path|url)\b/,

  async onCall(call, run) {
    const { outside = "", args, place } = call;
    const [, name] = URLS.exec(outside) ?? [];
    if (name === "include") return included(call, run);
    if (name === "i18n_patterns") {
      const router = run.router(django, place);
      const isOptional = knownText(call.named.get("prefix_default_language")) === "false";
      for (const inner of args.flatMap(routersIn))
        for (const path of isOptional ? ["", "{language}/"] : ["{language}/"]) run.mount(router, path, inner);
      return { is: "list", items: [router] };
    }
    if (name) return patternOf(call, name !== "path", run);
    if (outside.endsWith(".format_suffix_patterns")) return args[0];
    return ROUTERS.test(outside) ? restRouterOf(call, run) : undefined;
  },

  async onRouter(router, call, run) {
    if (call.name === "get_urls") return router.settings.get("urls");
    const viewset = argumentOf(call, 1, "viewset");
    if (call.name !== "register" || viewset?.is !== "class") return opaque(call.name);
    const prefix = textOf(argumentOf(call, 0, "prefix"));
    router.settings.set(`#lookup ${prefix}`, text(await lookupOf(viewset, run)));
    const slash = knownText(router.settings.get("trailing_slash")) === "/" ? "/" : "";
    for (const [end, answer] of await answersOfViewset(viewset, run)) {
      for (const start of pathsOfPart(prefix)) {
        const path = joinPaths(start, end);
        addAnswer(router, path && joinPaths(path, slash), answer, [], call, run);
      }
    }
    return opaque(call.name);
  },

  async onEnd(run) {
    for (const path of run.filesOf(django)) {
      const root = await (await run.module(path))?.variable("ROOT_URLCONF");
      for (const spelling of eachOf(root).flatMap((one) => knownText(one) ?? [])) {
        const app = run.router(django, { path, line: 1, end: 1 }, { isApp: true });
        for (const pattern of await patternsOf(spelling, path, run)) run.mount(app, "", pattern);
      }
    }
  },
};
