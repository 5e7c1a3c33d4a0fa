import { createHash } from "node:crypto";

const SOURCE = "nursery";
const SPEC_URL = "https://nursery.example/openapi.json";
const NOT_FOUND = [404, { statusCode: 404, message: "No such thing" }];
const FAILED = [500, { statusCode: 500, message: "Something broke" }];

export const idOf = (name) => createHash("sha1").update(name).digest("hex");
const link = (name) => name && { name, id: idOf(name) };
const schemaOf = (message) => message?.content["application/json"].schema.$ref?.split("/").pop();

function itemsOf({ paths = {}, components = { schemas: {} } }) {
  const endpoints = Object.entries(paths).flatMap(([url, methods]) =>
    Object.entries(methods).map(([method, { operationId, summary, parameters = [], requestBody, responses }]) => {
      const variables = parameters.map((each) => ({ name: each.name, in: each.in }));
      const bodies = { requestBody: schemaOf(requestBody), response: schemaOf(responses[200]) };
      return { name: operationId, type: "rest", data: { method, requestUrl: url, summary, variables, ...bodies } };
    }),
  );
  const schemas = Object.entries(components.schemas).map(([name, schema]) => ({
    name,
    type: "schema",
    data: { name, schema },
  }));
  return [...endpoints, ...schemas].map((item) => ({ id: idOf(item.name), source: SOURCE, ...item }));
}

function matching(items, parameters, textOf) {
  const words = (parameters.get("query") ?? "").toLowerCase().match(/\w+/g) ?? [];
  return items.filter(
    (item) =>
      ["type", "source"].every((key) => (parameters.get(key) ?? item[key]) === item[key]) &&
      (words.length === 0 || words.some((word) => word.length > 1 && textOf(item).toLowerCase().includes(word))),
  );
}

function endpointPage({ id, name, data }) {
  const { method, requestUrl, summary, variables = [], requestBody, response } = data;
  // The real guides are this long for every endpoint.
  const more = name === "compostPlant" ? "\n\n### Step\n\n```ts\nprepare();\n\ncall();\n```".repeat(200) : "";
  const tabs = ["Stateful Hook", "Stateless Hook"].map((tab) => ({
    name: tab,
    content: `${tab} guide to ${name}.${more}`,
  }));
  const bodies = { requestBody: link(requestBody), response: link(response) };
  return { id, name, method, path: requestUrl, requestUrl, description: summary, variables, ...bodies, tabs };
}

function schemaPage({ id, name, data: { schema } }, items) {
  const users = items.filter(({ data }) => data.response === name).slice(0, 20);
  const tabs = [{ name: "Typescript Type", content: `Type guide to ${name}.` }];
  const relatedEndpoints = users.map((user) => link(user.name));
  return { id, name, description: schema.description, jsonSchema: schema, tabs, relatedTypes: [], relatedEndpoints };
}

/** The REST API as Intrig's specification describes it, and no more. */
function literal(items, path, parameters) {
  if (path === "/api/config/sources/list") return [200, { sources: [{ id: SOURCE, url: SPEC_URL, type: "openapi" }] }];
  if (path === "/api/data/search") {
    const [page, size] = [Number(parameters.get("page") ?? 0), Number(parameters.get("size") ?? 10)];
    const found = matching(items, parameters, ({ name, data }) =>
      [name, data.summary, data.requestUrl, data.method].join(),
    );
    const data = found.slice(page * size, (page + 1) * size).map(({ data, ...hit }) => {
      return { ...hit, description: data.summary, path: data.requestUrl, method: data.method?.toUpperCase() };
    });
    return [200, { data, total: found.length, page, size }];
  }
  const [, kind, id] = /^\/api\/data\/get\/(endpoint|schema)\/(.*)$/.exec(path) ?? [];
  const item = items.find((each) => each.id === id && (each.type === "rest") === (kind === "endpoint"));
  return item ? [200, kind === "endpoint" ? endpointPage(item) : schemaPage(item, items)] : NOT_FOUND;
}

/** The REST API as Intrig's daemon really serves it. */
function quirky(items, path, parameters) {
  const described = (item) => ({ ...item, path: `${SOURCE}/generated/${item.name}` });
  if (path === "/api/config/sources/list") return [200, [{ id: SOURCE, name: "Nursery API", specUrl: SPEC_URL }]];
  if (path === "/api/data/stats") return [200, { total: items.length }];
  if (path === "/api/data/search") {
    const [page, limit] = [Number(parameters.get("page") ?? 0), Number(parameters.get("size") ?? 10)];
    if (limit < 1) return [400, { statusCode: 400, message: ["size is too small"] }];
    const found = matching(items, parameters, ({ name, data }) => `${name} ${data.summary ?? ""}`);
    const isLost = page < 1 || /^(get|post|put|patch|delete)\b/i.test(parameters.get("query") ?? "");
    const data = isLost ? [] : found.slice((page - 1) * limit, page * limit).map(described);
    const total = found.length * 3;
    const totalPages = Math.ceil(total / limit);
    return [200, { data, total, page, limit, totalPages, hasNext: page < totalPages, hasPrevious: page > 1 }];
  }
  const [, kind, id] = /^\/api\/data\/get\/(?:(endpoint|schema)\/)?(.*)$/.exec(path) ?? [];
  const item = items.find((each) => each.id === id);
  if (!item) return NOT_FOUND;
  if (kind === "endpoint") return [200, endpointPage(item)];
  if (kind === "schema")
    return item.type === "rest" || item.name.includes("-") ? FAILED : [200, schemaPage(item, items)];
  return [200, described(item)];
}

/** Returns the function that gives a request's status and body. */
export function routes(mode, spec) {
  const items = itemsOf(spec);
  return ({ pathname, searchParams }) => (mode === "real" ? quirky : literal)(items, pathname, searchParams);
}
