import type { Declared, DeclaredParameter } from "../../router.ts";
import type { Run } from "../../running/run.ts";
import { knownText } from "../../running/texts.ts";
import { type Closure, eachOf, entryOf, type TypeRef, type Value } from "../../running/values.ts";
import { type Decorators, decoratorsOf } from "./nest-decorators.ts";

const PLACES = { Param: "path", Query: "query", Headers: "header" } as const;

/** `type: User` or `type: [User]` in a decorator of `@nestjs/swagger`. */
function typeIn(value: Value | undefined): TypeRef | undefined {
  const [found] = eachOf(value);
  if (found?.is !== "class") return undefined;
  const type = { name: found.code.name, line: found.code.line };
  return {
    type: value?.is === "list" ? { name: "list", args: [type], line: type.line } : type,
    path: found.scope.path,
  };
}

function responseOf({ code, scope }: Closure, marks: Decorators, method: string): Declared["response"] {
  const [given] = marks.get("HttpCode") ?? [];
  const [documented] = marks.get("ApiOkResponse") ?? marks.get("ApiCreatedResponse") ?? [];
  const isVague = /"(?:any|unknown)"/.test(JSON.stringify((code.returns?.args?.[0] ?? code.returns)?.name ?? "any"));
  const returned = code.returns && !isVague ? { type: code.returns, path: scope.path } : undefined;
  const usual = method === "POST" ? "201" : "200";
  return { type: returned ?? typeIn(entryOf(documented, "type")), status: given ? knownText(given) : usual };
}

/** What a controller's method declares with its own and its parameters' decorators. */
export async function describeNest(
  handler: Closure,
  marks: Decorators,
  ofClass: Decorators,
  method: string,
  run: Run,
): Promise<Declared> {
  const parameters: DeclaredParameter[] = [];
  const queryTypes: TypeRef[] = [];
  const fields: Omit<DeclaredParameter, "in">[] = [];
  let body: Declared["body"];
  let readsRequest = false;
  for (const parameter of handler.code.parameters) {
    const sources = await decoratorsOf(parameter.marks, handler, run);
    const type = parameter.type && { type: parameter.type, path: handler.scope.path };
    const isRequired = !parameter.type?.isOptional && !parameter.fallback;
    // A decorator of the project's own may read any part of the request.
    readsRequest ||= sources.size === 0;
    for (const [source, [key]] of sources) {
      const name = knownText(key);
      const [, place] = Object.entries(PLACES).find(([one]) => one === source) ?? [];
      if (place && name) parameters.push({ name, in: place, type, isRequired });
      else if (source === "Query" && type) queryTypes.push(type);
      else if (source === "Body" && name) fields.push({ name, type, isRequired });
      else if (source === "Body") body = type && { type };
      readsRequest ||= /^(?:Req|Request|UploadedFiles?|createParamDecorator)$/.test(source) || (!name && !type);
    }
  }
  const [operation] = marks.get("ApiOperation") ?? [];
  const hasNoBody = !readsRequest && fields.length === 0;
  return {
    summary: knownText(entryOf(operation, "summary")),
    description: knownText(entryOf(operation, "description")) ?? handler.code.doc,
    operationId: knownText(entryOf(operation, "operationId")),
    isDeprecated: knownText(entryOf(operation, "deprecated")) === "true",
    tags: (marks.get("ApiTags") ?? ofClass.get("ApiTags"))?.flatMap((tag) => knownText(tag) ?? []),
    parameters,
    queryTypes,
    mayTakeMore: readsRequest,
    body: body ?? (hasNoBody ? null : fields[0] && { fields }),
    response: responseOf(handler, marks, method),
  };
}
