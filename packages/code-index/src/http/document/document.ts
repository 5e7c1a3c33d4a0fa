import type { JsonObject } from "@docent/common/json";
import { capitalised } from "@docent/common/text";
import { splitWords } from "@docent/retrieval/words";
import { keyOfPath } from "../matching.ts";
import { parametersIn } from "../paths.ts";
import { ANY, type Declared, type DeclaredParameter } from "../router.ts";
import type { Route, Routes } from "../routes.ts";
import { Schemas } from "./schemas.ts";
import { isNull } from "./standard-types.ts";

const IN_OPENAPI = /^(?:GET|PUT|POST|DELETE|OPTIONS|HEAD|PATCH|TRACE|ANY)$/;
const DOC_TAG = /(?:^|\s)@(?:param|returns?|throws|route|auth|access)\b/;
const HAS_NO_BODY = /^(?:GET|HEAD|OPTIONS|DELETE)$/;

/** The routes as an OpenAPI document. What the code does not declare is listed in each operation's `x-unknown`. */
export async function documentOf(title: string, { routes, run }: Routes): Promise<JsonObject> {
  const schemas = new Schemas(run);
  const paths: Record<string, JsonObject> = Object.create(null);
  const services = new Map<string, string[]>();
  const ids = new Set<string>();
  for (const route of routes.filter(({ method }) => IN_OPENAPI.test(method))) {
    const method = route.method === ANY ? "get" : route.method.toLowerCase();
    const key = `${method} ${keyOfPath(route.path)}`;
    const earlier = services.get(key) ?? [];
    if (earlier.includes(route.service)) continue;
    services.set(key, [...earlier, route.service]);

    const path =
      route.path.replace(/^(?!\/)/, "/").replaceAll("*}", "}") + (earlier.length > 0 ? `#${route.service}` : "");
    const declared = await run.apart(async () => route.describe(), route.handler.path);
    const operation = await run.apart(() => operationOf(route, declared, schemas), route.handler.path);
    const wanted = [declared.operationId, route.handler.name?.replace(/.*\./, ""), route.handler.name];
    const operationId = wanted.find((id) => id && !ids.has(id));
    if (operationId) ids.add(operationId);
    paths[path] = { ...paths[path], [method]: { operationId, ...operation } };
  }
  return {
    openapi: "3.1.0",
    info: { title, version: "as in the code" },
    paths,
    components: { schemas: schemas.named },
  };
}

async function operationOf(route: Route, declared: Declared, schemas: Schemas): Promise<JsonObject> {
  const { body, response, tags } = declared;
  const description = declared.description?.split(DOC_TAG, 1)[0] || undefined;
  const [firstLine, ...moreLines] = description?.split("\n") ?? [];
  const parameters = await parametersOf(route, declared, schemas);
  const hasBody = body ? true : body === undefined && !HAS_NO_BODY.test(route.method) ? undefined : false;
  const unknown = [
    ...(declared.mayTakeMore || !declared.parameters ? ["parameters"] : []),
    ...(hasBody === undefined ? ["body"] : []),
    ...(response?.type === undefined ? ["response"] : []),
  ];
  const contentOf = (schema: JsonObject, media = "application/json") => ({ content: { [media]: { schema } } });
  const sent = body && (body.type ? await schemas.of(body.type) : await schemas.objectOf(body.fields ?? []));
  const returned = response?.type && !isNull(response.type.type.name) ? await schemas.of(response.type) : undefined;
  const success = { description: "", ...(returned && contentOf(returned)) };
  return {
    summary: declared.summary ?? firstLine ?? summaryOf(route),
    description: declared.summary ? description : moreLines.join("\n").trim() || undefined,
    ...(tags?.length && { tags }),
    ...(declared.isDeprecated && { deprecated: true }),
    parameters,
    ...(sent && { requestBody: contentOf(sent, body.media) }),
    ...((response?.type !== undefined || response?.status) && { responses: { [response.status ?? "2XX"]: success } }),
    "x-service": route.service,
    ...(route.method === ANY && { "x-any-method": true }),
    ...(unknown.length > 0 && { "x-unknown": unknown }),
  };
}

/** A handler's name is often all that says what it does. */
function summaryOf({ handler }: Route): string | undefined {
  const words = splitWords(handler.name?.replace(/.*\./, "") ?? "");
  return words.length > 1 ? capitalised(words.join(" ")) : undefined;
}

async function parametersOf({ path }: Route, declared: Declared, schemas: Schemas): Promise<JsonObject[]> {
  const all: DeclaredParameter[] = parametersIn(path).map((name) => ({
    ...declared.parameters?.find((one) => one.in === "path" && one.name === name),
    name,
    in: "path",
    isRequired: true,
  }));
  all.push(...(declared.parameters ?? []).filter((one) => one.in !== "path"));
  for (const type of declared.queryTypes ?? []) {
    all.push(...((await schemas.fieldsOfType(type)) ?? []).map((field) => ({ ...field, in: "query" as const })));
  }
  const parameters = new Map<string, JsonObject>();
  for (const { name, in: place, type, isRequired, description, fallback } of all) {
    const schema = type ? await schemas.of(type) : { type: "string" };
    const parameter = {
      name,
      in: place,
      required: isRequired,
      description,
      schema: fallback ? { ...schema, default: fallback } : schema,
    };
    if (!parameters.has(`${place} ${name}`)) parameters.set(`${place} ${name}`, parameter);
  }
  return [...parameters.values()];
}
