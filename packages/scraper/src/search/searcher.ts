import type { EmbeddingsConfig } from "@docent/common/settings/embeddings";
import type { Embedder } from "@docent/retrieval/embeddings";
import { fuseRankings } from "@docent/retrieval/fusion";
import { embedQuery } from "@docent/retrieval/pipeline";
import type { VectorHit } from "@docent/retrieval/vector-table";
import { readyEmbedder, unlessLate } from "./meaning.ts";
import { withIndex } from "./open-index.ts";
import type { SectionIndex, StoredSection } from "./section-index.ts";
import { queryTerms, termsOf } from "./terms.ts";

const CANDIDATES = 80;
const FUSION_K = 10;
const VECTOR_WEIGHT = 0.5;
/** Below this, a section that shares no word with the query is taken to be unrelated. */
const LEAST_SIMILARITY = 0.45;

export interface Search {
  indexFile: string;
  embeddings: EmbeddingsConfig;
  /** Folders of partials. */
  folders: string[];
  query: string;
  /** How many results are needed, counting those that the caller skips. */
  count: number;
}

export interface Found {
  sections: StoredSection[];
  notes: string[];
}

export function search(request: Search): Promise<Found> {
  return withIndex(request.indexFile, (index) => rank(index, request));
}

async function rank(index: SectionIndex, { embeddings: config, folders, query, count }: Search): Promise<Found> {
  // The model loads while the index is brought up to date.
  const loading = readyEmbedder(config);
  index.prune();
  const scrapes = folders.map((folder) => index.update(folder));
  // In steps, so that successive offsets page through one ranking.
  const depth = Math.ceil(count / CANDIDATES) * CANDIDATES;
  const similar = await unlessLate(nearestSections(loading, index, { scrapes, query, limit: depth }));
  const notes = similar ? [] : ["Matched by words only, since the embeddings are not ready."];

  const terms = queryTerms(query);
  const matches = index.match(terms, scrapes, depth).flatMap(({ id, score }) => {
    const section = index.section(id);
    return section ? [{ id, section, score: score * closeness(section, query, terms) }] : [];
  });
  const lexical = spreadOut(matches);
  const isRelated = ({ group, score }: VectorHit) => score >= LEAST_SIMILARITY || lexical.includes(group);
  const related = (similar ?? []).filter(isRelated).map(({ group }) => group);
  const fused = fuseRankings([{ ids: lexical }, { ids: related, weight: VECTOR_WEIGHT }], FUSION_K);

  const seen = new Set<string>();
  const sections = fused.flatMap(({ id }) => {
    const section = index.section(id);
    const text = `${section?.heading}\n${section?.content}`;
    if (!section || seen.has(text)) return [];
    seen.add(text);
    return [section];
  });
  return { sections: sections.slice(0, count), notes };
}

/** Best first, but the pieces of one long section must not fill the reply. */
function spreadOut(matches: { id: number; section: StoredSection; score: number }[]): number[] {
  const byScore = (a: { score: number }, b: { score: number }) => b.score - a.score;
  const earlier = new Map<string, number>();
  const damped = matches.sort(byScore).map(({ id, section, score }) => {
    const key = `${section.url} ${section.heading}`;
    const count = earlier.get(key) ?? 0;
    earlier.set(key, count + 1);
    return { id, score: score * 0.8 ** count };
  });
  return damped.sort(byScore).map(({ id }) => id);
}

/** BM25 adds up terms one by one. This favours a section that has them all, as typed, or as its whole heading. */
function closeness({ title, heading, content, menu }: StoredSection, query: string, terms: string[]): number {
  const name = queryTerms(heading.replace(/^[\d.]+ |(?<=\w)\(.*/g, ""));
  const all = new Set(termsOf(`${title} ${heading} ${content}`));
  const covered = terms.filter((term) => all.has(term)).length / terms.length;
  const named = name.filter((term) => terms.includes(term)).length / Math.max(name.length, terms.length);
  const phrase = query.trim().toLowerCase();
  const verbatim = terms.length > 1 && `${heading}\n${content}`.replace(/\s+/g, " ").toLowerCase().includes(phrase);
  return (0.5 + covered) * (1 + named ** 2) * (verbatim ? 1.25 : 1) * (menu ? 0.4 : 1);
}

/** Each hit's group is a section. There are none without a model, and undefined means that the model failed. */
async function nearestSections(
  loading: Promise<Embedder | undefined>,
  index: SectionIndex,
  { scrapes, query, limit }: { scrapes: number[]; query: string; limit: number },
): Promise<VectorHit[] | undefined> {
  const embedder = await loading;
  if (!embedder) return [];
  const tables = await Promise.all(scrapes.map((scrape) => index.vectors.table(scrape, embedder)));
  const vector = await embedQuery(embedder, query);
  if (!vector) return undefined;
  const hits = tables.flatMap((table) => table.nearest({ vector, limit }));
  return hits.sort((a, b) => b.score - a.score).slice(0, limit);
}
