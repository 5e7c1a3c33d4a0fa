import type { ToolReply } from "@docent/common/tools/definition";
import MiniSearch from "minisearch";
import { stem } from "porter2";
import type * as z from "zod";
import type { findTools } from "./compact.ts";
import type { ListedTool } from "./repair.ts";

const MAX_FOUND = 20;

/** Ranks tools for a query by BM25 over names, descriptions and parameters, allowing for word forms and typos. */
export function searchTools(
  tools: { tool: ListedTool; server: string }[],
  { query, limit }: z.output<typeof findTools.input>,
): ToolReply<z.output<typeof findTools.output>> {
  const index = new MiniSearch({
    fields: ["name", "description", "parameters"],
    tokenize: (text) => text.replace(/([a-z\d])([A-Z])/g, "$1 $2").split(/[^\p{L}\p{N}]+/u),
    processTerm: (term) => (/^(an?|the|to|of|in|for|and|my|from)?$/i.test(term) ? null : stem(term.toLowerCase())),
  });
  const words = ({ properties }: ListedTool["inputSchema"]) =>
    JSON.stringify(properties ?? {}).replace(
      /"(type|description)":("(string|number|integer|boolean|object|array)")?/g,
      "",
    );
  index.addAll(
    tools.map(({ tool }, id) => ({
      id,
      name: `${tool.name} ${tool.title ?? ""}`,
      description: tool.description,
      parameters: words(tool.inputSchema),
    })),
  );
  const options = { boost: { name: 3, parameters: 0.5 }, prefix: (term: string) => term.length > 2, fuzzy: 0.2 };
  const ranked = query.trim() ? index.search(query, options).flatMap(({ id }) => tools[id] ?? []) : tools;
  const isNamed = ({ tool }: (typeof tools)[number]) =>
    tool.name === query.trim() || tool.name.endsWith(`__${query.trim()}`);
  const found = [...new Set([...tools.filter(isNamed), ...ranked])];

  const shown = found
    .slice(0, Math.min(limit, MAX_FOUND))
    .map(({ tool: { name, description, inputSchema, annotations } }) => ({
      name,
      description,
      inputSchema,
      annotations,
    }));
  const servers = [...new Set(tools.map(({ server }) => server))].join(", ") || "none";
  const text = shown.map(
    ({ name, description = "", inputSchema }) =>
      `## ${name}\n${description}\nArguments: ${JSON.stringify(inputSchema)}`,
  );
  return {
    text: text.join("\n\n") || `No tool matches. Try other words. Servers: ${servers}.`,
    data: { tools: shown, total: found.length },
  };
}
