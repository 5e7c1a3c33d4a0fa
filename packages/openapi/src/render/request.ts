import { isUnknown, runTimePartsOf } from "../model/from-code.ts";
import { PLACES } from "../model/messages.ts";
import { shapeOf } from "../model/shape.ts";
import type { Media, Operation, Parameter } from "../model/types.ts";
import { isTrue } from "../model/values.ts";
import { oneLine } from "./prose.ts";
import type { TypeWriter } from "./type-writer.ts";

export const UNKNOWN = "unknown, not declared in the code";

const SEPARATORS = new Map<unknown, string>(
  Object.entries({
    csv: "comma",
    ssv: "space",
    tsv: "tab",
    pipes: "pipe",
    spaceDelimited: "space",
    pipeDelimited: "pipe",
  }),
);

export function writeRequest(operation: Operation, writer: TypeWriter): string {
  const { spec, id, parameters, body, gaps } = operation;
  const lines = gaps.map((gap) => `// missing: ${oneLine(gap)}`);
  for (const part of runTimePartsOf(operation)) lines.push(`// ${oneLine(part)} in the path: unknown until run time`);
  for (const place of new Set([...PLACES, ...parameters.map((parameter) => parameter.in)])) {
    const group = parameters.filter((parameter) => parameter.in === place);
    if (group.length > 0) lines.push(`// ${oneLine(place)}`);
    for (const parameter of group) {
      const { name, required, schema, node } = parameter;
      const remarks = [isTrue(node.deprecated) ? "deprecated" : "", encodingOf(operation, parameter)].filter(Boolean);
      const description = spec.refs.text(node.description);
      const field = { name, required, shape: shapeOf(spec, schema), description, remarks };
      lines.push(writer.field(field, { level: 1, address: `${id}.${name}` }));
    }
  }
  if (isUnknown(operation, "parameters"))
    lines.push(`// ${parameters.length > 0 ? "other " : ""}parameters: ${UNKNOWN}`);
  if (isUnknown(operation, "body")) lines.push(`// body: ${UNKNOWN}`);
  if (!body) return lines.join("\n");
  const about = writer.prose(body.description);
  const groups = groupMedia(body.content);
  if (groups.length === 0) lines.push(`// body${about && `: ${about}`}`);
  for (const [index, { types, schema }] of groups.entries()) {
    const head = `// ${operation.isWebhook ? "payload" : "body"} ${types}${body.required ? ", required" : ""}`;
    lines.push(index === 0 && about ? `${head}: ${about}` : head);
    if (schema) lines.push(writer.type(shapeOf(spec, schema), { level: 0, address: `${id}.body${index || ""}` }));
  }
  return lines.join("\n");
}

/** How a list or an object is written, where that is not one `name=value` for each item. */
function encodingOf({ spec }: Operation, { node, schema, in: place }: Parameter): string {
  if (node.style === "deepObject") return "as name[key]=value";
  if (node.content) return oneLine(`as ${Object.keys(node.content).join(" or ")}`);
  if (place !== "query" || !shapeOf(spec, schema).isArray) return "";
  const isJoined = spec.isSwagger
    ? node.collectionFormat === undefined
    : node.explode === false || node.explode === "false";
  const separator = SEPARATORS.get(node.collectionFormat ?? node.style) ?? (isJoined && "comma");
  return separator ? `${separator}-separated` : "";
}

/** Media types that share a schema are shown together. */
export function groupMedia(content: Media[]): { types: string; schema: unknown }[] {
  const groups = new Map<string, { types: string; schema: unknown }>();
  for (const { type, schema } of content) {
    const key = content.length > 1 ? JSON.stringify(schema ?? null) : "";
    const types = groups.get(key)?.types;
    groups.set(key, { types: oneLine(types ? `${types}, ${type}` : type), schema });
  }
  return [...groups.values()];
}
