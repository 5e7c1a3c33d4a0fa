import type { CodePlace } from "@docent/code-index/tools";
import type { ApiOperation } from "@docent/common/api-routes";
import type * as z from "zod";
import type { getDocumentation } from "../engines/api/definitions.ts";
import { formatDocumentation, oneLine, placeOf, relatedTypesOf } from "../engines/api/format.ts";
import type { ApiReader } from "../engines/api/reader.ts";
import type { ReplyOf } from "../engines/api/replies.ts";
import type { Documentation } from "../intrig/rest/shapes.ts";
import type { CodeReader, Links } from "./code-reader.ts";

const MAX_IN_TEXT = { handlers: 3, callers: 8 };
const MAX_IN_DATA = 50;

/** A page of documentation. That of an endpoint ends with the code that serves it and the code that calls it. */
export async function documentationReply(
  api: ApiReader,
  code: CodeReader,
  wanted: z.output<typeof getDocumentation.input>,
): ReplyOf<typeof getDocumentation> {
  const found = await api.documentation(wanted);
  const { id, name, source = "", method, path, relatedEndpoints, notes = [] } = found;
  const type = wanted.type ?? found.kind ?? (method ? "endpoint" : "schema");
  const operation = operationOf(found);
  const links = operation && (await code.links(api.workspace, operation));
  const section = operation && links && formatLinks(links, operation, api.workspace.name);
  const documentation = [formatDocumentation(found), section].filter(Boolean).join("\n\n");

  const route = type === "endpoint" && { method: method?.toUpperCase(), path };
  const related = { relatedTypes: relatedTypesOf(found), relatedEndpoints };
  const places = links && {
    handlers: links.handlers.slice(0, MAX_IN_DATA),
    callers: links.callers.slice(0, MAX_IN_DATA),
  };
  const data = { id, name, type, source, ...route, documentation, ...related, ...places };
  return { text: documentation, data, notes };
}

/** The built-in daemon says which operation a page is about. Intrig's names an endpoint after its operation id. */
function operationOf({ kind, operation, method, path, name }: Documentation): ApiOperation | undefined {
  if (kind || !method || !path) return operation;
  return { method: method.toUpperCase(), path, basePaths: [], operationId: name };
}

function formatLinks(links: Links, { method, path }: ApiOperation, project: string): string {
  const lines = ["## Code", ""];
  for (const kind of ["handlers", "callers"] as const) {
    const places = links[kind];
    const title = kind === "handlers" ? "Handlers" : "Callers";
    const absence = links.complete ? "none found" : "unknown, since not all code was examined";
    lines.push(places.length > 0 ? `${title}:` : `${title}: ${absence}`);
    lines.push(...places.slice(0, MAX_IN_TEXT[kind]).map((place) => formatPlace(place, project)));
    const rest = places.length - MAX_IN_TEXT[kind];
    const intent = kind === "handlers" ? "definition" : "callers";
    if (rest > 0) lines.push(oneLine(`- … ${rest} more; for all, Query \`${method} ${path}\` with intent ${intent}`));
  }
  return lines.join("\n");
}

function formatPlace({ repository, file, lines, symbol, certainty }: CodePlace, project: string): string {
  const parts = [
    `- ${placeOf(file, lines)}`,
    // The file already says what the namespace would.
    symbol?.replace(/^(\w+\.)+(?=\w+\.\w+$)/, ""),
    repository !== project && `in ${repository}`,
    certainty === "name" && "(likely, not proven)",
  ];
  return oneLine(parts.filter(Boolean).join(" "));
}
