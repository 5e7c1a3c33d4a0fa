import type { ToolReply } from "@docent/common/tools/definition";
import MiniSearch from "minisearch";
import { stem } from "porter2";
import type * as z from "zod";
import type { findTools } from "./compact.ts";
import type { CatalogTool } from "./listing.ts";
import type { ListedTool } from "./repair.ts";

const MAX_FOUND = 20;
const WORDS_ONLY = "Matched by words only, since the embeddings are not ready.";

/** Orders texts by meaning as well as by words, and gives their places. Undefined where it cannot just now. */
export type Ranker = (asked: { query: string; texts: string[]; byWords: number[] }) => Promise<number[] | undefined>;

const wordsIn = (text: string) => text.replace(/([a-z\d])([A-Z])/g, "$1 $2").split(/[^\p{L}\p{N}]+/u);

/** The answer of `find_tools`. A tool that the query names comes first. With no query, it lists the tools in order. */
export async function searchTools(
  tools: CatalogTool[],
  { query: asked, limit }: z.output<typeof findTools.input>,
  serversLine: string,
  rank: Ranker | undefined,
): Promise<ToolReply<z.output<typeof findTools.output>>> {
  const query = asked.trim();
  const listed = tools.map((tool) => tool.listed);
  const byWords = query ? rankByWords(listed, query) : [...listed.keys()];
  const named = listed.filter(({ name }) => name === query || name.endsWith(`__${query}`));
  const isServer = tools.some(({ server }) => server === query);
  const wantsMeaning = rank && query && named.length === 0 && !isServer && tools.length > 0;
  const texts = listed.map(({ name, description = "" }) => `${wordsIn(name).join(" ")}. ${description}`);
  const order = wantsMeaning ? await rank({ query, texts, byWords }) : byWords;
  const found = [...new Set([...named, ...(order ?? byWords).flatMap((place) => listed[place] ?? [])])];

  const shown = found
    .slice(0, Math.min(limit, MAX_FOUND))
    .map(({ name, description, inputSchema, annotations }) => ({ name, description, inputSchema, annotations }));
  const parts = [
    found.length === 0 && "No tool matches. Try other words.",
    (found.length === 0 || !query) && serversLine,
    ...shown.map(
      ({ name, description = "", inputSchema }) =>
        `## ${name}\n${description}\nArguments: ${JSON.stringify(inputSchema)}`,
    ),
    !order && WORDS_ONLY,
  ];
  return { text: parts.filter(Boolean).join("\n\n"), data: { tools: shown, total: found.length } };
}

/** BM25 over names, descriptions and parameters, allowing for word forms and typos. */
function rankByWords(tools: ListedTool[], query: string): number[] {
  const index = new MiniSearch({
    fields: ["name", "description", "parameters"],
    tokenize: wordsIn,
    processTerm: (term) => (/^(an?|the|that|to|of|in|for|and|my|from)?$/i.test(term) ? null : stem(term.toLowerCase())),
  });
  const words = ({ properties }: ListedTool["inputSchema"]) =>
    JSON.stringify(properties ?? {}).replace(
      /"(type|description)":("(string|number|integer|boolean|object|array)")?/g,
      "",
    );
  index.addAll(
    tools.map((tool, id) => ({
      id,
      name: `${tool.name} ${tool.title ?? ""}`,
      description: tool.description,
      parameters: words(tool.inputSchema),
    })),
  );
  const options = { boost: { name: 3, parameters: 0.5 }, prefix: (term: string) => term.length > 2, fuzzy: 0.2 };
  return index.search(query, options).map(({ id }) => id);
}
