import { allIn, dottedName } from "../../../languages/sketch/code.ts";
import type { RouteRun } from "../../route-run.ts";
import { ANY, type Declared, type DeclaredParameter, type Router } from "../../router.ts";
import type { Place } from "../../running/call.ts";
import { placeOf } from "../../running/starts.ts";
import { textOf } from "../../running/texts.ts";
import type { Closure, Value } from "../../running/values.ts";
import { classCalled, descriptionOf, methodOf } from "./php-classes.ts";
import type { Declaration } from "./symfony-marks.ts";

/** `{!name:column<pattern>?default}` */
const PARAMETER = /\{!?(\w+)(?::[\w.]+)?(?:<([^>]*)>)?(\?[^}]*)?\}/g;

/** A parameter with a default may be left out, if nothing follows it. */
function pathsOf(written: string, { optional, greedy }: Declaration): string[] {
  const marked = written.replace(PARAMETER, (_, name: string, rule = "", fallback?: string) => {
    const takesRest = greedy.includes(name) || /^\.[*+]$/.test(rule);
    return `{${name}${takesRest ? "*" : ""}${fallback || optional.includes(name) ? "?" : ""}}`;
  });
  const variantsOf = (path: string): string[] => {
    const shorter = path.replace(/[/.]\{\w+\*?\?\}$/, "");
    return [...(shorter === path ? [] : variantsOf(shorter)), path.replaceAll("?}", "}")];
  };
  return variantsOf(withHoles(marked));
}

/** `%name%` is a parameter of the container. */
export const withHoles = (path: string): string => path.replace(/%([\w.]+)%/g, "{?$1}");

/** A controller is `Class::method`, `[Class, "method"]` or an invokable class. */
export async function controllerOf(
  given: Value | undefined,
  from: string,
  run: RouteRun,
): Promise<Closure | undefined> {
  if (given?.is === "list") return methodOf(given.items[0], given.items[1] && textOf(given.items[1]), run);
  if (given?.is !== "text") return methodOf(given, undefined, run);
  const [name = "", method] = given.text.split("::");
  return methodOf(await classCalled(name, from, run), method, run);
}

function keysReadFrom(bag: string, { code }: Closure): string[] {
  const reading = new RegExp(`^request\\.${bag}\\.(?:get\\w*|all|has)$`);
  const keys = allIn(code.body).flatMap((one) => {
    const key = one.is === "call" && reading.test(dottedName(one.callee) ?? "") ? one.args[0]?.value : undefined;
    return key?.is === "literal" ? key.text : [];
  });
  return [...new Set(keys)];
}

function describe(handler: Closure): Declared {
  const parameters: DeclaredParameter[] = [
    ...keysReadFrom("query", handler).map((name): DeclaredParameter => ({ name, in: "query" })),
    ...keysReadFrom("headers", handler).map((name): DeclaredParameter => ({ name, in: "header" })),
  ];
  const fields = keysReadFrom("request", handler).map((name) => ({ name }));
  const declared: Declared = {
    description: descriptionOf(handler),
    parameters,
    mayTakeMore: handler.code.parameters.some(({ type }) => type?.name === "Request"),
    body: fields.length > 0 ? { fields, media: "application/x-www-form-urlencoded" } : undefined,
  };
  for (const { name, type: written, fallback, marks = [] } of handler.code.parameters) {
    const type = written && { type: written, path: handler.scope.path };
    const has = (wanted: string) => marks.some(({ callee }) => dottedName(callee)?.endsWith(wanted));
    if (has("MapRequestPayload")) declared.body = { type };
    else if (has("MapQueryString") && type) declared.queryTypes = [type];
    else if (has("MapQueryParameter"))
      parameters.push({ name, in: "query", type, isRequired: !fallback && !written?.isOptional });
    // Any other type is an entity that the parameter is looked up as, or a service.
    else if (/^(?:int|string|float)$/.test(written?.name ?? "")) parameters.push({ name, in: "path", type });
  }
  return declared;
}

export function addRoutes(
  router: Router,
  declaration: Declaration,
  handler: Closure | undefined,
  place: Place,
  run: RouteRun,
): void {
  for (const path of declaration.paths.flatMap((one) => pathsOf(one, declaration))) {
    run.route(router, {
      methods: declaration.methods.length > 0 ? declaration.methods : [ANY],
      path,
      place,
      handler: handler && placeOf(handler),
      describe: () => (handler ? describe(handler) : {}),
    });
  }
}
