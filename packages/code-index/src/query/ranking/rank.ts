import { comparePaths } from "../hit.ts";
import { EVERYWHERE, type PathFilter } from "../path-filter.ts";
import type { Session } from "../session.ts";
import type { FileScores } from "./file-scores.ts";
import { matchTerms } from "./lexical.ts";
import { type Reading, readFiles } from "./read-files.ts";
import type { Candidate } from "./rescore.ts";
import { type FileMatch, retrieve } from "./retrieve.ts";
import type { SearchTerms } from "./search-terms.ts";
import { EVIDENCE, RELEVANT } from "./weights.ts";

/** All that is relevant to a search, in an order that does not depend on the page that is asked for. */
export interface Ranking {
  /** The best chunks of the best files, which have been read. */
  head: Candidate[];
  /** The files that follow, with one result each. */
  tail: FileMatch[];
  reading: Reading;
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
  const reading = { search, lexical, session };

  const candidates = (await readFiles(files.slice(0, FILES_READ), CHUNKS_READ_PER_FILE, reading)).flat();
  candidates.sort((a, b) => b.score - a.score);
  const floor = (candidates[0]?.score ?? 0) * RELEVANT;
  return {
    head: candidates.filter(({ score }) => score >= floor),
    tail: files.slice(FILES_READ).filter(({ estimate }) => estimate >= floor),
    reading,
  };
}

/** Each file's best score in a ranking. */
export function scoresByFile({ head, tail }: Ranking): FileScores {
  const scores = new Map(tail.map(({ path, estimate }) => [path, estimate]));
  for (const { path, score } of head.toReversed()) scores.set(path, score);
  return scores;
}

/** One result for each file, for a question whose answer is files. */
export async function rankFiles(scores: FileScores, reading: Reading): Promise<Ranking> {
  const { view } = reading.session;
  const files = [...scores]
    .flatMap(([path, estimate]): FileMatch[] => {
      const slot = view.slotOfFile(view.table.fileOf(path) ?? -1);
      return slot?.blob.chunkCount ? [{ path, slot, estimate, base: estimate, prior: 1 }] : [];
    })
    .sort((a, b) => b.estimate - a.estimate || comparePaths(a.path, b.path));
  const chunksByFile = await readFiles(files.slice(0, FILES_READ), CHUNKS_READ_PER_FILE, reading);
  const head = chunksByFile.flatMap(([best]) => (best ? { ...best, score: scores.get(best.path) ?? 0 } : []));
  return { head, tail: files.slice(FILES_READ), reading };
}
