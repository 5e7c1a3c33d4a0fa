import { lastName } from "../../../languages/expressions.ts";
import { dottedName } from "../../../languages/sketch/code.ts";
import { joinPaths } from "../../paths.ts";
import { fromRegex } from "../../regex-paths.ts";
import { argumentOf } from "../../running/call.ts";
import { memberOf } from "../../running/members.ts";
import type { Run } from "../../running/run.ts";
import { knownText, textOf } from "../../running/texts.ts";
import type { Class, Closure } from "../../running/values.ts";
import { ACTIONS, type Answer, allowedOf, methodsIn, outsideBasesOf } from "./django-views.ts";
import { fromAngles, methodsByName } from "./python-views.ts";

export async function lookupOf(viewset: Class, run: Run): Promise<string> {
  const named = knownText(await memberOf(viewset, "lookup_url_kwarg", run));
  return named ?? knownText(await memberOf(viewset, "lookup_field", run)) ?? "pk";
}

function inherits(bases: string[], word: string): boolean {
  const isRead = word === "List" || word === "Retrieve";
  return bases.map(lastName).some((base) => {
    if (base.endsWith("ReadOnlyModelViewSet")) return isRead;
    return base.endsWith("ModelViewSet") || (/(?:ModelMixin|APIView)$/.test(base) && base.includes(word));
  });
}

/** The methods that `@name.mapping.delete` and its like add to an action. */
function mappedTo(name: string | undefined, methods: Closure[]): Answer[] {
  return methods.flatMap((code) => {
    const marks = code.code.marks?.map(({ callee }) => dottedName(callee) ?? "") ?? [];
    return marks
      .filter((mark) => mark.startsWith(`${name}.mapping.`))
      .map((mark) => ({ method: lastName(mark).toUpperCase(), code }));
  });
}

/** What a router of REST framework serves of a viewset, by the path below its prefix. */
export async function answersOfViewset(viewset: Class, run: Run): Promise<[string, Answer][]> {
  const own = await methodsByName(viewset, run);
  const bases = await outsideBasesOf(viewset, run);
  const detail = `{${await lookupOf(viewset, run)}}`;
  const found: [string, Answer][] = [];
  async function add(path: string, answers: Answer[]): Promise<void> {
    for (const answer of await allowedOf(viewset, answers, run)) found.push([path, answer]);
  }

  for (const { action, method, word, isDetail } of ACTIONS) {
    if (own.has(action) || inherits(bases, word))
      await add(isDetail ? detail : "", [{ method, action, code: own.get(action) ?? viewset }]);
  }
  for (const [name, code] of own) {
    const marks = await run.marksOf(code.code.marks, code);
    const mark = marks.find((one) => /^(?:action|detail_route|list_route)$/.test(one.name));
    if (!mark) continue;
    const isDetail = mark.name === "detail_route" || knownText(argumentOf(mark, 1, "detail")) === "true";
    const methods = methodsIn(argumentOf(mark, 0, "methods"));
    const answers = (methods.length > 0 ? methods : ["GET"]).map((method) => ({ method, code }));
    for (const end of pathsOfPart(textOf(mark.named.get("url_path"), name)))
      await add(joinPaths(isDetail ? detail : "", end), [...answers, ...mappedTo(name, [...own.values()])]);
  }
  return found;
}

/** A prefix or an action's path is a regular expression, unless its router is told to use converters. */
export const pathsOfPart = (part: string): string[] =>
  /(?<!\?P)<[\w:]+>/.test(part) ? [fromAngles(part)] : fromRegex(part);
