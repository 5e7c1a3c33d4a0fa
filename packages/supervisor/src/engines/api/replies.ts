import type { Caller, ToolReply } from "@docent/common/tools/definition";
import type * as z from "zod";
import type { getProject, search } from "./definitions.ts";
import { formatProject, formatResults } from "./format.ts";
import type { ApiReader } from "./reader.ts";

const MAX_RESULTS = 100;

export type ReplyOf<Definition extends { output: z.ZodType }> = Promise<ToolReply<z.output<Definition["output"]>>>;

export async function projectReply(reader: ApiReader, { remote }: Caller): ReplyOf<typeof getProject> {
  const { sources, notes, link } = await reader.sources();
  const { name, path = "", type } = reader.workspace;
  // Intrig's registry gives its daemon's URL with `localhost`.
  const host = link?.token ? link.host : "localhost";
  const place = { path, url: link ? `http://${host}:${link.port}` : "", port: link?.port ?? 0 };
  const shown = remote ? { path: "", url: "", port: 0 } : place;
  const data = { projectName: name, ...shown, type, sources };
  return { text: formatProject(data), data, notes };
}

export async function searchReply(reader: ApiReader, args: z.output<typeof search.input>): ReplyOf<typeof search> {
  const { query, source } = args;
  const type = args.type === "endpoint" ? "rest" : args.type;
  const limit = Math.min(Math.floor(args.limit), MAX_RESULTS);
  const { data: hits, total, notes = [] } = await reader.search({ query, type, source, limit });
  if (Math.min(args.limit, total) > MAX_RESULTS) notes.push(`A search returns at most ${MAX_RESULTS} results.`);
  const results = hits.map((hit) => ({ ...hit, type: hit.type === "rest" ? ("endpoint" as const) : hit.type }));
  const data = { results, total, query };
  return { text: formatResults(data), data, notes };
}
