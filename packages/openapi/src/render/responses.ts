import { STATUS_CODES } from "node:http";
import { isUnknown } from "../model/from-code.ts";
import { append } from "../model/maps.ts";
import { responsesOf, splitResponses } from "../model/messages.ts";
import { methodsOf } from "../model/operations.ts";
import { shapeOf } from "../model/shape.ts";
import type { ApiResponse, Operation } from "../model/types.ts";
import { entriesOf, objectOf } from "../model/values.ts";
import { oneLine, sameWords, shorten, someOf } from "./prose.ts";
import { groupMedia, UNKNOWN } from "./request.ts";
import type { TypeWriter } from "./type-writer.ts";

const CLOSED = Number.MAX_SAFE_INTEGER;
const SAYS_NOTHING = ["response", "successful response", "success", "successful operation"];

/** With `isRoomy`, error types show their fields too, and each status says more of itself. */
export function writeResponses(operation: Operation, writer: TypeWriter, isRoomy: boolean): string {
  const { spec, id } = operation;
  const { successes, others } = splitResponses(responsesOf(operation));
  const typeOf = (status: string, schema: unknown, index: number, level: number) =>
    writer.type(shapeOf(spec, schema), { level, address: `${id}.${status}${index ? `-${index}` : ""}` });
  const statusOf = (response: ApiResponse) => describeStatus(response, isRoomy ? 400 : 70);

  const lines = isUnknown(operation, "response") ? [`// response: ${UNKNOWN}`] : [];
  for (const response of successes) {
    const groups = groupMedia(response.content);
    const headers = entriesOf(response.node.headers).map(([name]) => oneLine(name));
    const head = [statusOf(response), groups[0]?.types, headers.length > 0 && `headers ${someOf(headers, 8)}`];
    lines.push(`// ${head.filter(Boolean).join("; ")}`);
    for (const [index, { types, schema }] of groups.entries()) {
      if (index > 0) lines.push(`// ${oneLine(response.status)}; ${types}`);
      if (schema)
        lines.push(typeOf(response.status, schema, index, isRoomy || !response.status.startsWith("3") ? 0 : CLOSED));
    }
  }

  // Most errors share one type.
  const byContent = new Map<string, ApiResponse[]>();
  for (const response of others) append(byContent, JSON.stringify(groupMedia(response.content)), response);
  for (const responses of byContent.values()) {
    const { status = "", content = [] } = responses[0] ?? {};
    lines.push(`// ${responses.map(statusOf).join(", ")}`);
    for (const [index, { types, schema }] of groupMedia(content).entries()) {
      const type = schema ? typeOf(status, schema, index, isRoomy ? 0 : CLOSED) : "any";
      lines.push(types === "application/json" ? type : `${type} // ${types}`);
    }
  }
  return [...lines, ...callbacksOf(operation, writer)].join("\n");
}

/** A description that only repeats the status is left out. */
function describeStatus({ status, description }: ApiResponse, prose: number): string {
  const { text } = shorten(description, description.startsWith("$ref") ? 400 : prose);
  const empty = [...SAYS_NOTHING, STATUS_CODES[Number(status)] ?? ""];
  return oneLine(empty.some((phrase) => sameWords(phrase, text)) ? status : `${status} ${text.replace(/\.$/, "")}`);
}

function callbacksOf({ spec, node, id }: Operation, writer: TypeWriter): string[] {
  const { refs } = spec;
  return entriesOf(node.callbacks).flatMap(([name, callback]) =>
    entriesOf(refs.resolve(callback)).flatMap(([url, item]) =>
      methodsOf(refs.resolve(item) ?? {}).flatMap(([method, call]) => {
        const body = refs.resolve(refs.resolve(call)?.requestBody);
        const [media] = Object.values(objectOf(body?.content));
        const { schema } = objectOf(media);
        const type = schema ? [writer.type(shapeOf(spec, schema), { level: 0, address: `${id}.full` })] : [];
        return [oneLine(`// callback ${name}: ${method} ${url}`), ...type];
      }),
    ),
  );
}
