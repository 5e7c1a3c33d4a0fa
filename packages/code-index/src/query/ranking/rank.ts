import { isCodeLanguage, languageOf } from "../../languages/registry.ts";
import { EVERYWHERE, type PathFilter } from "../path-filter.ts";
import type { Session } from "../session.ts";
import { type Lexical, matchTerms } from "./lexical.ts";
import { type Candidate, closeReading } from "./rescore.ts";
import { type FileMatch, retrieve } from "./retrieve.ts";
import type { SearchTerms } from "./search-terms.ts";
import { EVIDENCE, FACTORS, RELEVANT } from "./weights.ts";

/** All that is relevant to a search, in an order that does not depend on the page that is asked for. */
export interface Ranking {
  /** The best chunks of the best files, which have been read. */
  head: Candidate[];
  /** The files that follow, with one result each. */
  tail: FileMatch[];
  readTail(files: FileMatch[]): Promise<Candidate[]>;
}

interface Evidence {
  /** By chunk id, from 0 to 1. */
  semantic?: ReadonlyMap<number, number>;
  filter?: PathFilter;
}

const FILES_READ = 16;
const CHUNKS_READ_PER_FILE = 3;
export const MAX_HEAD = FILES_READ * CHUNKS_READ_PER_FILE;

/**
 * A chunk's score is its own evidence (BM25, vectors, names) and its file's (BM25, path), times the file's prior. Files
 * are retrieved from the postings alone, and then the best of them are read and ranked again.
 */
export async function rank(search: SearchTerms, session: Session, evidence: Evidence = {}): Promise<Ranking> {
  const { semantic = new Map<number, number>(), filter = EVERYWHERE } = evidence;
  const lexical = await matchTerms(search, session);
  for (const [id, score] of semantic) {
    const row = session.view.table.rowOf(id);
    if (row !== undefined) lexical.scores.addToChunk(row, EVIDENCE.vector * score);
  }
  const files = retrieve(search, lexical, session, filter);
  const read = (some: FileMatch[], perFile: number) => readFiles(some, perFile, { search, lexical, session });

  const candidates = (await read(files.slice(0, FILES_READ), CHUNKS_READ_PER_FILE)).flat();
  candidates.sort((a, b) => b.score - a.score);
  const floor = (candidates[0]?.score ?? 0) * RELEVANT;
  return {
    head: candidates.filter(({ score }) => score >= floor),
    tail: files.slice(FILES_READ).filter(({ estimate }) => estimate >= floor),
    readTail: async (some) => (await read(some, 1)).flat(),
  };
}

interface Reading {
  search: SearchTerms;
  lexical: Lexical;
  session: Session;
}

/** For each file, its best chunks with their final scores, best first. */
async function readFiles(files: FileMatch[], perFile: number, reading: Reading): Promise<Candidate[][]> {
  const { search, lexical, session } = reading;
  const chosen = files.map((file) => ({ ...file, chunks: lexical.scores.bestChunks(file.slot, perFile) }));
  const ids = new Set(chosen.flatMap(({ chunks }) => chunks.map(({ id }) => id)));
  const stored = new Map((await session.view.reader.chunks([...ids], session.signal)).map((one) => [one.id, one]));

  return chosen.map(({ path, prior, base, chunks }) => {
    const hasSymbols = isCodeLanguage(languageOf(path));
    const candidates = chunks.flatMap(({ id, score }): Candidate[] => {
      const chunk = stored.get(id);
      if (!chunk) return [];
      const { bonus, symbol } = closeReading(chunk, search, lexical);
      const factor = hasSymbols && !symbol ? FACTORS.noSymbol : 1;
      return [{ path, chunk, symbol, score: factor * prior * (base + score + bonus) }];
    });
    return candidates
      .sort((a, b) => b.score - a.score)
      .map((candidate, place) => ({ ...candidate, score: candidate.score * FACTORS.repeat ** Math.sqrt(place) }));
  });
}
