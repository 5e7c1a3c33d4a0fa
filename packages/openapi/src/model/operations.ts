import { isObject, type JsonObject } from "@docent/common/json";
import { RUN_TIME_PART, routeInCode } from "./from-code.ts";
import { idFor } from "./ids.ts";
import { PLACES, readRequest } from "./messages.ts";
import { type Operation, routeOf, type Spec } from "./types.ts";
import { entriesOf, isTrue, stringsOf } from "./values.ts";

export const METHODS = new Set(["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "QUERY"]);
const SECTIONS = { paths: false, "x-ms-paths": false, webhooks: true, "x-webhooks": true };

export function readOperations(spec: Spec, ids: Set<string>): Operation[] {
  const { refs, warnings } = spec;
  const operations: Operation[] = [];
  for (const [section, isWebhook] of Object.entries(SECTIONS)) {
    const paths = refs.resolve(spec.root[section]);
    if (!paths && spec.root[section])
      warnings.push(`${section}: ${refs.explain(spec.root[section]) ?? "not an object"}`);
    for (const [path, entry] of entriesOf(paths)) {
      if (path.startsWith("x-") && !isWebhook) continue;
      // Operations beside a dead reference still count.
      const pathItem = refs.resolve(entry) ?? entry;
      if (!isObject(pathItem)) {
        warnings.push(`${path} is skipped: it is not an object`);
        continue;
      }
      for (const [method, value] of methodsOf(pathItem)) {
        const node = refs.resolve(value);
        const operation = readOperation(spec, { method, path, isWebhook, pathItem, node: node ?? {} }, ids);
        if (!node) operation.gaps.push(refs.explain(value) ?? "the operation is not an object");
        for (const gap of operation.gaps) if (!gap.includes("$ref")) warnings.push(`${routeOf(operation)}: ${gap}`);
        for (const { name, in: place } of operation.parameters) {
          if (!PLACES.includes(place))
            warnings.push(`${routeOf(operation)}: parameter ${name} has the unknown place "${place}"`);
        }
        operations.push(operation);
      }
    }
  }
  warnOfRepeatedIds(operations, warnings);
  return operations;
}

export function methodsOf(pathItem: JsonObject): [string, unknown][] {
  const usual = Object.entries(pathItem).filter(([key]) => METHODS.has(key.toUpperCase()));
  const any = pathItem["x-amazon-apigateway-any-method"];
  const all = [...usual, ...entriesOf(pathItem.additionalOperations), ...entriesOf(any && { any })];
  return all.map(([method, node]) => [method.toUpperCase(), node]);
}

type Place = Pick<Operation, "method" | "path" | "isWebhook" | "pathItem" | "node">;

function readOperation(spec: Spec, place: Place, ids: Set<string>): Operation {
  const { isWebhook, pathItem, node } = place;
  const inCode = spec.isFromCode ? routeInCode(place.method, place.path, node) : undefined;
  const { method, path } = inCode ?? place;
  const { refs } = spec;
  const operationId = refs.text(node.operationId).replace(/\s+/g, " ");
  const template = inCode ? path.replace(RUN_TIME_PART, "") : path;
  const { parameters, body, gaps } = readRequest(spec, isWebhook ? "" : template, pathItem, node);
  return {
    type: "rest",
    spec,
    id: idFor(`${spec.key} ${isWebhook ? "webhook " : ""}${method} ${path}${inCode?.service ?? ""}`, ids),
    name: operationId || (isWebhook ? path : nameFor(method, path)),
    hasOperationId: operationId !== "",
    method,
    path,
    isWebhook,
    service: inCode?.service,
    summary: refs.text(node.summary) || refs.text(pathItem.summary),
    description: refs.text(node.description) || refs.text(pathItem.description),
    tags: stringsOf(node.tags),
    deprecated: isTrue(node.deprecated),
    parameters,
    body,
    gaps,
    node,
    pathItem,
  };
}

/** `GET /orders/{id}` gives `getOrdersById`. */
function nameFor(method: string, path: string): string {
  const words = path.replaceAll("{", "/by/").match(/[\p{L}\p{N}]+/gu) ?? [];
  return method.toLowerCase() + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
}

function warnOfRepeatedIds(operations: Operation[], warnings: string[]): void {
  const first = new Map<string, Operation>();
  for (const operation of operations) {
    if (!operation.hasOperationId) continue;
    const other = first.get(operation.name);
    if (other) warnings.push(`operationId ${operation.name} is repeated: ${routeOf(other)} and ${routeOf(operation)}`);
    else first.set(operation.name, operation);
  }
}
