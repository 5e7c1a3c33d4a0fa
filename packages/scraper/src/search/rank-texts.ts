import type { EmbeddingsConfig } from "@docent/common/settings/embeddings";
import type { Embedder } from "@docent/retrieval/embeddings";
import { fuseRankings } from "@docent/retrieval/fusion";
import { embedEach, embedQuery } from "@docent/retrieval/pipeline";
import { quantize, VectorTable } from "@docent/retrieval/vector-table";
import { readyEmbedder, unlessLate } from "./meaning.ts";

const FUSION_K = 10;
const NEAREST = 10;
/** Below this, a text that shares no word with the query is taken to be unrelated. */
const LEAST_SIMILARITY = 0.2;

export interface TextRanking {
  embeddings: EmbeddingsConfig;
  query: string;
  texts: string[];
  /** Places in `texts`, in the order that a search by words gave. */
  byWords: number[];
}

/** The vectors of the last texts. A client asks about the same tools again and again. */
let last: { key: string; table: Promise<VectorTable> } | undefined;

/** Orders a few texts that are in no index, such as tools' descriptions, by words and meaning together. */
export async function rankTexts(request: TextRanking): Promise<{ order: number[]; byMeaning: boolean }> {
  const near = await unlessLate(nearest(request));
  if (!near) return { order: request.byWords, byMeaning: false };
  const fused = fuseRankings([{ ids: request.byWords }, { ids: near }], FUSION_K);
  return { order: fused.map(({ id }) => id), byMeaning: true };
}

async function nearest({ embeddings, query, texts, byWords }: TextRanking): Promise<number[] | undefined> {
  const embedder = await readyEmbedder(embeddings);
  if (!embedder) return undefined;
  const key = JSON.stringify([embedder.id, texts]);
  if (last?.key !== key) last = { key, table: tableOf(embedder, texts) };
  const table = await last.table.catch(() => (last = undefined));
  const vector = table && (await embedQuery(embedder, query));
  if (!vector) return undefined;
  return table
    .nearest({ vector, limit: NEAREST })
    .filter(({ group, score }) => score >= LEAST_SIMILARITY || byWords.includes(group))
    .map(({ group }) => group);
}

async function tableOf(embedder: Embedder, texts: string[]): Promise<VectorTable> {
  const table = new VectorTable(embedder.dimensions);
  for await (const [[place], vector] of embedEach(embedder, [...texts.entries()], ([, text]) => text))
    table.add(place, quantize([vector]));
  return table;
}
