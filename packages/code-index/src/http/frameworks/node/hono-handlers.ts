import { allIn, dottedName } from "../../../languages/sketch/code.ts";
import { parametersOfSchema, typeOfSchema } from "../../document/schema-values.ts";
import type { Declared, DeclaredParameter } from "../../router.ts";
import { knownText } from "../../running/texts.ts";
import { type Closure, eachOf, entryOf, type Value } from "../../running/values.ts";

const entriesOf = (value: Value | undefined) => [...(value?.is === "table" ? value.entries : [])];

/** The parameters that a handler reads one by one, as with `c.req.query("page")`. */
function readBy({ code }: Closure): DeclaredParameter[] {
  const request = `${code.parameters[0]?.name}.req`;
  return allIn(code.body).flatMap((part): DeclaredParameter[] => {
    const name = part.is === "call" ? part.args[0]?.value : undefined;
    if (part.is !== "call" || name?.is !== "literal") return [];
    const called = dottedName(part.callee);
    if (called === `${request}.header`) return [{ name: name.text, in: "header" }];
    return called === `${request}.query` || called === `${request}.queries` ? [{ name: name.text, in: "query" }] : [];
  });
}

/** What a handler reads, and what validators such as `zValidator("json", schema)` declare before it. */
export function describeHono(
  handler: Closure | undefined,
  middleware: Value[],
  path: string,
  comment?: string,
): Declared {
  const schemas = new Map<string | undefined, Value | undefined>();
  for (const one of middleware) {
    if (one.is === "opaque" && /validator/i.test(one.outside ?? one.name))
      schemas.set(knownText(one.given?.[0]), one.given?.[1]);
  }
  const type = typeOfSchema(schemas.get("json") ?? schemas.get("form"), path);
  return {
    description: handler?.code.doc ?? comment,
    parameters: [
      ...parametersOfSchema(schemas.get("param"), "path", path),
      ...parametersOfSchema(schemas.get("query"), "query", path),
      ...parametersOfSchema(schemas.get("header"), "header", path),
      ...(handler ? readBy(handler) : []),
    ],
    mayTakeMore: true,
    body: type && { type, media: schemas.has("json") ? undefined : "multipart/form-data" },
  };
}

/** What `createRoute` of `@hono/zod-openapi` is given. */
export function describeOpenApiRoute(route: Value | undefined, path: string): Declared {
  const request = entryOf(route, "request");
  const [[media, sent] = []] = entriesOf(entryOf(entryOf(request, "body"), "content"));
  const [status, response] = entriesOf(entryOf(route, "responses")).find(([key]) => /^2\d\d$/.test(key)) ?? [];
  const [[, returned] = []] = entriesOf(entryOf(response, "content"));
  const body = typeOfSchema(entryOf(sent, "schema"), path);
  const query = entryOf(request, "query");
  return {
    summary: knownText(entryOf(route, "summary")),
    description: knownText(entryOf(route, "description")),
    operationId: knownText(entryOf(route, "operationId")),
    tags: eachOf(entryOf(route, "tags")).flatMap((tag) => knownText(tag) ?? []),
    parameters: [
      ...parametersOfSchema(entryOf(request, "params"), "path", path),
      ...parametersOfSchema(query, "query", path),
      ...parametersOfSchema(entryOf(request, "headers"), "header", path),
    ],
    mayTakeMore: query && !typeOfSchema(query, path),
    body: body && { type: body, media },
    response: { type: typeOfSchema(entryOf(returned, "schema"), path), status },
  };
}
