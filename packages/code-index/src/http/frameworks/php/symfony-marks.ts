import type { RouteRun } from "../../route-run.ts";
import { ANY } from "../../router.ts";
import { argumentOf, type Call } from "../../running/call.ts";
import { hasHole, textsOf } from "../../running/texts.ts";
import { type Class, type Closure, eachOf, type Value } from "../../running/values.ts";

/** What one attribute, annotation or entry of a route file says. */
export interface Declaration {
  /** One for each locale. */
  paths: string[];
  methods: string[];
  /** The parameters that have a default, and those whose pattern takes slashes. */
  optional: string[];
  greedy: string[];
  line: number;
}

/** FOSRestBundle has one for each method. */
const ROUTE_NAME = /^(?:Route|Get|Post|Put|Patch|Delete|Head|Options)$/;
const ANNOTATION = /@(?:Rest\\)?(\w+)\(((?:"[^"]*"|[^"()])*)\)/g;
const TAKES_SLASHES = /^\.[*+]$/;

export const valuesOf = (value: Value | undefined): string[] =>
  (value?.is === "table" ? [...value.entries.values()] : eachOf(value)).flatMap(textsOf);

export const keysOf = (value: Value | undefined): string[] => (value?.is === "table" ? [...value.entries.keys()] : []);

export const greedyIn = (requirements: Value | undefined): string[] =>
  keysOf(requirements).filter((_, at) => TAKES_SLASHES.test(valuesOf(requirements)[at] ?? ""));

/** The methods may be written `GET|POST`, or as a constant such as `Request::METHOD_GET`. */
export function methodsIn(value: Value | undefined): string[] {
  return valuesOf(value)
    .flatMap((one) => one.replace(/^\{\?METHOD_(\w+)\}$/, "$1").split("|"))
    .map((one) => (hasHole(one) ? ANY : one.toUpperCase()));
}

function fromAttribute(mark: Call): Declaration[] {
  const { outside = "", name, named, place } = mark;
  const isRoute = /^(?:Symfony|Sensio|FOS)\./.test(outside) && ROUTE_NAME.test(outside.replace(/.*\./, ""));
  if (!isRoute) return [];
  return [
    {
      paths: valuesOf(argumentOf(mark, 0, "path")),
      methods: outside.endsWith(".Route") ? methodsIn(named.get("methods")) : [name.toUpperCase()],
      optional: keysOf(named.get("defaults")),
      greedy: greedyIn(named.get("requirements")),
      line: place.line,
    },
  ];
}

const stringsIn = (written = "") => [...written.matchAll(/"([^"]*)"/g)].map(([, inside = ""]) => inside);

function fromAnnotations(comment: string, line: number): Declaration[] {
  const annotations = [...comment.replace(/^[ \t]*\*/gm, "").matchAll(ANNOTATION)];
  const oldMethods = stringsIn(annotations.find(([, name]) => name === "Method")?.[2]);
  return annotations.flatMap(([, name = "", written = ""]) => {
    if (!ROUTE_NAME.test(name)) return [];
    const option = (start: string) => new RegExp(`${start}\\s*("[^"]*"|\\{(?:"[^"]*"|[^"{}])*\\})`).exec(written)?.[1];
    const pairs = (key: string) => [...(option(`\\b${key}\\s*=`) ?? "").matchAll(/"(\w+)"\s*[:=]\s*(?:"([^"]*)")?/g)];
    const path = option("(?:^|\\b(?:path|value)\\s*=)");
    const methods = name === "Route" ? [...stringsIn(option("\\bmethods\\s*=")), ...oldMethods] : [name];
    return {
      paths: stringsIn(path).filter((_, at) => !path?.startsWith("{") || at % 2 === 1),
      methods: methods.flatMap((one) => one.toUpperCase().split("|")),
      optional: pairs("defaults").map(([, key = ""]) => key),
      greedy: pairs("requirements").flatMap(([, key = "", rule = ""]) => (TAKES_SLASHES.test(rule) ? key : [])),
      line,
    };
  });
}

/** The doc comment above a line, with its tags. Attributes may stand between them. */
async function docCommentAbove(line: number, path: string, run: RouteRun): Promise<string> {
  const above = (await run.sources.textOf(path)).split("\n", line - 1);
  const start = above.findLastIndex((one) => !/^\s*(?:\/\*\*|\*|#\[|$)/.test(one));
  return above.slice(start + 1).join("\n");
}

export async function declarationsOn(declared: Closure | Class, run: RouteRun): Promise<Declaration[]> {
  const { code, scope } = declared;
  const marks = await run.marksOf(code.marks, declared);
  const comment = code.doc ? await docCommentAbove(code.line, scope.path, run) : "";
  return [...marks.flatMap(fromAttribute), ...fromAnnotations(comment, code.line)];
}
