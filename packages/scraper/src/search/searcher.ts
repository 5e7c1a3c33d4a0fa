import { setTimeout as sleep } from "node:timers/promises";
import { docentPaths } from "@docent/common/paths";
import type { EmbeddingsConfig } from "@docent/common/settings/embeddings";
import { type Embeddings, openEmbeddings } from "@docent/retrieval/embeddings";
import { fuseRankings } from "@docent/retrieval/fusion";
import { isCorruption } from "@docent/retrieval/sqlite";
import { deleteIndex, SectionIndex, type StoredSection } from "./section-index.ts";
import { nearest, SectionVectors } from "./section-vectors.ts";
import { queryTerms, termsOf } from "./terms.ts";

const CANDIDATES = 80;
const WAIT_FOR_VECTORS_MS = 1500;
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

let opened: { index: SectionIndex; vectors: SectionVectors } | undefined;
let embeddings: Embeddings | undefined;

function open(file: string) {
  if (!opened) {
    const index = new SectionIndex(file);
    opened = { index, vectors: new SectionVectors(index.database) };
  }
  return opened;
}

export const pruneIndex = (file: string) => open(file).index.prune();

export async function search(request: Search): Promise<Found> {
  try {
    return await rank(request);
  } catch (error) {
    if (!isCorruption(error)) throw error;
    opened?.index.database.close();
    opened = undefined;
    deleteIndex(request.indexFile);
    return rank(request);
  }
}

async function rank({ indexFile, embeddings: config, folders, query, count }: Search): Promise<Found> {
  const { index, vectors } = open(indexFile);
  embeddings ??= openEmbeddings(config, docentPaths());
  index.prune();
  const scrapes = folders.map((folder) => index.update(folder));
  // In steps, so that successive offsets page through one ranking.
  const depth = Math.ceil(count / CANDIDATES) * CANDIDATES;
  const notes: string[] = [];
  const similar = await byMeaning(embeddings, vectors, scrapes, query, depth, notes);

  const terms = queryTerms(query);
  const matches = index.match(terms, scrapes, depth).flatMap(({ id, score }) => {
    const section = index.section(id);
    return section ? [{ id, section, score: score * closeness(section, query, terms) }] : [];
  });
  const lexical = spreadOut(matches);
  const related = similar.filter(({ index: id, score }) => score >= LEAST_SIMILARITY || lexical.includes(id));
  const fused = fuseRankings(
    [{ ids: lexical }, { ids: related.map(({ index: id }) => id), weight: VECTOR_WEIGHT }],
    10,
  );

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

/** Search never waits long for vectors: until they are there it goes by words alone. */
async function byMeaning(
  source: Embeddings,
  vectors: SectionVectors,
  scrapes: number[],
  query: string,
  count: number,
  notes: string[],
) {
  const compute = async () => {
    const embedder = source.current() ?? (source.status().state === "downloading" ? undefined : await source.settled());
    if (!embedder) return [];
    const matrices = await Promise.all(scrapes.map((scrape) => vectors.matrix(scrape, embedder)));
    const [vector] = await embedder.embed([query]);
    return vector ? nearest(vector, matrices, count) : [];
  };
  const waiting = new AbortController();
  const late = sleep(WAIT_FOR_VECTORS_MS, undefined, { signal: waiting.signal });
  const found = await Promise.race([compute(), late]).catch(() => undefined);
  waiting.abort();
  if (!found) notes.push("Matched by words only, since the embeddings are not ready.");
  return found ?? [];
}
