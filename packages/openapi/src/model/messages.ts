import { isObject, type JsonObject } from "@docent/common/json";
import type { ApiResponse, Body, Media, Operation, Parameter, Spec } from "./types.ts";
import { entriesOf, isTrue, listOf, stringsOf } from "./values.ts";

export const PLACES = ["path", "query", "querystring", "header", "cookie"];

type Request = Pick<Operation, "parameters" | "body" | "gaps">;

/** An operation's parameters and body. Those of the path item count too, and the operation's own win. */
export function readRequest(spec: Spec, path: string, pathItem: JsonObject, node: JsonObject): Request {
  const { refs } = spec;
  const gaps: string[] = [];
  const byKey = new Map<string, Parameter>();
  const inPath = (path.match(/\{[^{}]+\}/g) ?? []).map((template) => template.slice(1, -1));
  for (const entry of parameterList(spec, listOf(pathItem.parameters).concat(listOf(node.parameters)))) {
    const parameter = refs.resolve(entry);
    const name = refs.text(parameter?.name);
    const place = refs.text(parameter?.in).toLowerCase() || (inPath.includes(name) ? "path" : "query");
    if (!parameter || (!name && place !== "body")) {
      gaps.push(refs.explain(entry) ?? "a parameter has no name");
      continue;
    }
    const schema = parameter.schema ?? readContent(spec, parameter.content)[0]?.schema ?? parameter;
    const required = place === "path" || isTrue(parameter.required);
    const key = place === "body" ? place : `${place} ${place === "header" ? name.toLowerCase() : name}`;
    byKey.set(key, { name, in: place, required, schema, node: parameter });
  }
  for (const name of inPath) {
    if (byKey.has(`path ${name}`) || byKey.has(`path ${name.replace(/^\+|[+*]$/, "")}`)) continue;
    byKey.set(`path ${name}`, { name, in: "path", required: true, schema: { type: "string" }, node: {} });
  }

  const all = [...byKey.values()];
  const parameters = all.filter((parameter) => parameter.in !== "body" && parameter.in !== "formdata");
  const declared = refs.resolve(node.requestBody);
  if (!declared && isObject(node.requestBody)) gaps.push(`request body: ${refs.explain(node.requestBody)}`);
  const body = declared ? readBody(spec, declared) : bodyFromParameters(spec, node, all);
  return { parameters, body, gaps };
}

/** The list may itself be a reference, or hold references to lists. */
function parameterList(spec: Spec, list: unknown[]): unknown[] {
  const targetOf = (entry: unknown) =>
    isObject(entry) && typeof entry.$ref === "string" ? spec.refs.target(entry.$ref) : entry;
  if (!list.some((entry) => Array.isArray(targetOf(entry)))) return list;
  return list.flatMap((entry) => (Array.isArray(targetOf(entry)) ? targetOf(entry) : entry));
}

function readBody(spec: Spec, node: JsonObject): Body | undefined {
  const content = readContent(spec, node.content ?? (node.schema && { "application/json": node }));
  // Some generators give every operation a body, which for most can hold nothing.
  const isClosed = ({ schema }: Media) =>
    isObject(schema) &&
    schema.additionalProperties === false &&
    isObject(schema.properties) &&
    Object.keys(schema.properties).length === 0 &&
    Object.keys(schema).length <= 3;
  if (!isTrue(node.required) && content.length > 0 && content.every(isClosed)) return undefined;
  return { required: isTrue(node.required), description: spec.refs.text(node.description), content };
}

/** Swagger 2.0 keeps the body among the parameters. */
function bodyFromParameters(spec: Spec, operation: JsonObject, parameters: Parameter[]): Body | undefined {
  const whole = parameters.find((parameter) => parameter.in === "body");
  const fields = parameters.filter((parameter) => parameter.in === "formdata");
  if (!whole && fields.length === 0) return undefined;
  const consumes = stringsOf(operation.consumes ?? spec.root.consumes);
  if (whole) {
    const content = mediaFor(consumes, "application/json", whole.schema, whole.node);
    return { required: whole.required, description: spec.refs.text(whole.node.description), content };
  }
  const schema = {
    type: "object",
    properties: Object.fromEntries(fields.map(({ name, node }) => [name, node])),
    required: fields.filter(({ required }) => required).map(({ name }) => name),
  };
  const hasFile = fields.some(({ node }) => node.type === "file");
  const usual = hasFile ? "multipart/form-data" : "application/x-www-form-urlencoded";
  const forms = consumes.filter((type) => type.includes("form"));
  return { required: schema.required.length > 0, description: "", content: mediaFor(forms, usual, schema, {}) };
}

function mediaFor(types: string[], usual: string, schema: unknown, node: JsonObject): Media[] {
  return (types.length > 0 ? types : [usual]).map((type) => ({ type, schema, node }));
}

function readContent(spec: Spec, content: unknown): Media[] {
  return entriesOf(spec.refs.resolve(content)).map(([type, entry]) => {
    const node = spec.refs.resolve(entry) ?? {};
    // OpenAPI 3.2 describes a stream by its items.
    return { type, schema: node.schema ?? (node.itemSchema && { type: "array", items: node.itemSchema }), node };
  });
}

/** The responses whose status fits the pattern: all, unless one is given. */
export function responsesOf({ spec, node: operation }: Operation, statuses = /^(?!x-)/): ApiResponse[] {
  const { refs } = spec;
  const responses = refs.resolve(operation.responses) ?? {};
  return Object.keys(responses)
    .filter((status) => statuses.test(status))
    .map((status) => {
      const entry = responses[status];
      const node = refs.resolve(entry);
      if (!node) return { status, description: refs.explain(entry) ?? refs.text(entry), content: [], node: {} };
      const content = node.schema
        ? mediaFor(stringsOf(operation.produces ?? spec.root.produces), "application/json", node.schema, node)
        : readContent(spec, node.content);
      return { status, description: refs.text(node.description) || refs.text(node.summary), content, node };
    });
}

/** `default` describes success only where nothing else does. */
export function splitResponses(responses: ApiResponse[]): { successes: ApiResponse[]; others: ApiResponse[] } {
  const pattern = responses.some(({ status }) => /^[123]/.test(status)) ? /^[123]/ : /^default$/;
  return {
    successes: responses.filter(({ status }) => pattern.test(status)),
    others: responses.filter(({ status }) => !pattern.test(status)),
  };
}

/** The media type that a caller would most likely use. */
export function preferredMedia(content: Media[]): Media | undefined {
  return (
    content.find(({ type }) => type === "application/json") ??
    content.find(({ type }) => type.includes("json")) ??
    content.find(({ type }) => type.includes("form")) ??
    content[0]
  );
}

export function successSchema(operation: Operation): unknown {
  const successes = responsesOf(operation, /^2/);
  return (successes.length > 0 ? successes : responsesOf(operation, /^default$/))
    .map(({ content }) => preferredMedia(content)?.schema)
    .find(Boolean);
}
