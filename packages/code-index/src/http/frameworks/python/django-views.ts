import { lastName } from "../../../languages/expressions.ts";
import { ANY, type Declared, type DeclaredParameter } from "../../router.ts";
import { argumentOf } from "../../running/call.ts";
import { lineageOf, memberOf } from "../../running/members.ts";
import type { Run } from "../../running/run.ts";
import { hasHole, knownText, textsOf } from "../../running/texts.ts";
import { type Class, type Closure, eachOf, type Value } from "../../running/values.ts";
import { typeOfSerializer } from "./python-schemas.ts";
import { describeView, handlersOf, methodsByName, viewIn } from "./python-views.ts";

/** One method of a view. Where a base class of the framework answers it, `code` is the view's class. */
export interface Answer {
  method: string;
  code?: Closure | Class;
  /** What REST framework calls it, such as `list`. */
  action?: string;
}

/** The actions of REST framework, each with the word that stands for it in the names of generic views and mixins. */
export const ACTIONS = [
  { action: "list", method: "GET", word: "List", isDetail: false },
  { action: "create", method: "POST", word: "Create", isDetail: false },
  { action: "retrieve", method: "GET", word: "Retrieve", isDetail: true },
  { action: "update", method: "PUT", word: "Update", isDetail: true },
  { action: "partial_update", method: "PATCH", word: "Update", isDetail: true },
  { action: "destroy", method: "DELETE", word: "Destroy", isDetail: true },
];

const DJANGO_VIEWS: [RegExp, string[]][] = [
  [/(?:Template|List|Detail|Archive\w*|Done|Complete)View$/, ["GET"]],
  [/(?:Form|Create|Update|Login|Password[A-Za-z]+)View$/, ["GET", "POST"]],
  [/DeleteView$/, ["GET", "POST", "DELETE"]],
  [/RedirectView$/, [ANY]],
];
const REQUIRED: Record<string, string[]> = {
  require_GET: ["GET"],
  require_POST: ["POST"],
  require_safe: ["GET", "HEAD"],
};

export const methodsIn = (value: Value | undefined): string[] =>
  eachOf(value)
    .flatMap(textsOf)
    .map((one) => (hasHole(one) ? ANY : one.toUpperCase()));

/** The ways to the bases that other projects define. */
export async function outsideBasesOf(view: Class, run: Run): Promise<string[]> {
  return (await lineageOf(view, run)).flatMap((one) => (one.is === "opaque" ? (one.outside ?? one.name) : []));
}

/** An unset list of allowed methods allows all. */
export async function allowedOf(view: Class, answers: Answer[], run: Run): Promise<Answer[]> {
  const allowed = methodsIn(await memberOf(view, "http_method_names", run));
  return allowed.length === 0 || allowed.includes(ANY)
    ? answers
    : answers.filter(({ method }) => allowed.includes(method));
}

const methodsOfDjangoView = (base: string) =>
  (base.startsWith("django.") && DJANGO_VIEWS.find(([pattern]) => pattern.test(base))?.[1]) || [];

async function answersOfClass(view: Class, run: Run): Promise<Answer[]> {
  const bases = await outsideBasesOf(view, run);
  const own = await methodsByName(view, run);
  const generic = bases.filter((base) => /^rest_framework\..*APIView$/.test(base)).map(lastName);
  const answers = new Map<string, Answer>();
  for (const method of bases.flatMap(methodsOfDjangoView)) answers.set(method, { method, code: view });
  for (const { action, method, word } of ACTIONS) {
    if (generic.some((base) => base.includes(word)))
      answers.set(method, { method, action, code: own.get(action) ?? view });
  }
  for (const [method, code] of await handlersOf(view, run))
    answers.set(method, { ...answers.get(method), method, code });
  if (answers.size > 0) return allowedOf(view, [...answers.values()], run);
  const listed = methodsIn(await memberOf(view, "http_method_names", run));
  return (listed.length > 0 ? listed : [ANY]).map((method) => ({ method, code: own.get("dispatch") ?? view }));
}

async function methodsOfFunction(view: Closure, run: Run): Promise<string[]> {
  for (const mark of await run.marksOf(view.code.marks, view)) {
    const given = methodsIn(argumentOf(mark, 0, "http_method_names", "request_method_list"));
    if (mark.name === "api_view" || mark.name === "require_http_methods") return given.length > 0 ? given : ["GET"];
    if (mark.name.startsWith("require_") && REQUIRED[mark.name]) return REQUIRED[mark.name] ?? [];
  }
  return [ANY];
}

/** The table in `as_view({"get": "list"})`, also inside a wrapper. */
function actionsIn(value: Value | undefined): Map<string, Value> | undefined {
  const given = value?.is === "opaque" ? (value.given ?? []) : [];
  const [, table] = given;
  const isOfMethods =
    table?.is === "table" && [...table.entries.keys()].some((key) => /^(?:get|post|put|patch|delete)$/.test(key));
  return isOfMethods ? table.entries : given.map(actionsIn).find(Boolean);
}

/** The methods that the view of a URL pattern answers. A function that names none answers all. */
export async function answersOf(target: Value | undefined, run: Run): Promise<Answer[]> {
  const view = viewIn(target);
  if (view?.is === "function") return (await methodsOfFunction(view, run)).map((method) => ({ method, code: view }));
  if (!view) {
    const methods = methodsOfDjangoView((target?.is === "opaque" && target.outside?.replace(".as_view()", "")) || "");
    return (methods.length > 0 ? methods : [ANY]).map((method) => ({ method }));
  }
  const actions = actionsIn(target);
  if (!actions) return answersOfClass(view, run);
  const own = await methodsByName(view, run);
  return [...actions].map(([method, name]) => {
    const action = knownText(name);
    return { method: method.toUpperCase(), action, code: own.get(action) ?? view };
  });
}

/** What a view reads, and for an action that REST framework itself carries out, what its `serializer_class` declares. */
export async function describeAnswer(
  { code, action, method }: Answer,
  inPath: DeclaredParameter[],
  run: Run,
): Promise<Declared> {
  const declared = describeView(code, inPath);
  if (code?.is !== "class" || !action || (await methodsByName(code, run)).has("get_serializer_class")) return declared;
  if (action === "destroy") return { ...declared, response: { type: null, status: "204" } };
  const serializer = await memberOf(code, "serializer_class", run);
  const sent = method === "POST" || method === "PUT" ? await typeOfSerializer(serializer, "in", run) : undefined;
  // Whether a list comes in pages depends on the settings.
  const type = action === "list" ? undefined : await typeOfSerializer(serializer, "out", run);
  return { ...declared, body: sent && { type: sent }, response: { type, status: action === "create" ? "201" : "200" } };
}
