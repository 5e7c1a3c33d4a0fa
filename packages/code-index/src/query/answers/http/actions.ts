import { createHash } from "node:crypto";
import type { JsonObject } from "@docent/common/json";
import type { ToolReply } from "@docent/common/tools/definition";
import type * as z from "zod";
import { documentOf } from "../../../http/document/document.ts";
import type { Routes } from "../../../http/routes.ts";
import type { endpointActions, Operation } from "../../../tools.ts";
import { count } from "../../hit.ts";
import { checkEndpoints } from "./check.ts";
import { linksOf, nameOf } from "./links.ts";
import { gapsBesideSpecs } from "./spec-first.ts";
import { type Opened, routesOf } from "./traffic.ts";

type ReplyOf<Name extends keyof typeof endpointActions> = Promise<
  ToolReply<z.output<(typeof endpointActions)[Name]["output"]>>
>;

/** The repositories that could be opened, the asked one first, and what kept any from being read whole. */
export interface Reached {
  opened: Opened[];
  gaps: string[];
}

const documents = new WeakMap<Routes, Promise<{ document: JsonObject; version: string }>>();

async function written(opened: Opened, routes: Routes) {
  const document = await documentOf(nameOf(opened), routes);
  return { document, version: createHash("sha256").update(JSON.stringify(document)).digest("hex").slice(0, 16) };
}

export async function documentReply({ opened: [opened], gaps }: Reached, knownVersion?: string): ReplyOf<"document"> {
  if (!opened)
    return { text: "No routes are known yet.", data: { version: "", routes: 0, complete: false }, notes: gaps };
  const read = await routesOf(opened);
  const writing = documents.get(read) ?? written(opened, read);
  documents.set(read, writing);
  const { document, version } = await writing;
  const notes = [...gaps, ...(await gapsBesideSpecs(opened))];
  const data = {
    version,
    routes: read.routes.length,
    complete: notes.length === 0,
    ...(version !== knownVersion && { document }),
  };
  return { text: count(data.routes, "route"), data, notes };
}

export async function linksReply({ opened, gaps }: Reached, operation: Operation): ReplyOf<"links"> {
  const { handlers, callers, gaps: unread } = await linksOf(operation, opened);
  const notes = [...gaps, ...unread];
  const text = `${count(handlers.length, "handler")}, ${count(callers.length, "caller")}`;
  return { text, data: { handlers, callers, complete: notes.length === 0 }, notes };
}

export async function checkReply(
  { opened: [first, ...others], gaps }: Reached,
  operations?: Operation[],
): ReplyOf<"check"> {
  const nothing = { unserved: [], unspecified: [], unanswered: [], unresolved: [] };
  // What a part of the code shows is no ground for calling anything wrong.
  const found = first && !first.session.view.isPartial ? await checkEndpoints(operations, first, others) : nothing;
  const data = { ...found, unresolved: [...gaps.map((reason) => ({ reason })), ...found.unresolved] };
  return { text: count(data.unserved.length + data.unspecified.length + data.unanswered.length, "disagreement"), data };
}
