import type { View } from "../../indexing/view.ts";
import { languageOf } from "../../languages/parse.ts";
import { chunkId } from "../../store/chunk-ids.ts";
import type { Session } from "../session.ts";
import { Layout, type Slot } from "./layout.ts";
import { type Lexical, matchTerms } from "./lexical.ts";
import { matchPaths } from "./paths.ts";
import { priorsFor } from "./priors.ts";
import { type Candidate, closeReading } from "./rescore.ts";
import { EVIDENCE, FACTORS, SIZE_EXPONENT } from "./weights.ts";
import type { Wording } from "./wording.ts";

interface FileMatch {
  path: string;
  slot: Slot;
  prior: number;
  /** What the file as a whole has for it. */
  base: number;
  /** The score of its best chunk, before that is read. */
  estimate: number;
}

const EXTRA_FILES = 6;
const CHUNKS_READ_PER_FILE = 3;
/** Below this share of the best score, a result is noise. */
const WEAKEST = 0.1;

/**
 * A chunk's score is its own evidence (BM25, vectors, names) and its file's (BM25, path), times the file's prior. Files
 * are chosen from the postings alone, and only the best chunks of the best files are read.
 */
export async function rank(
  wording: Wording,
  semantic: ReadonlyMap<number, number>,
  session: Session,
  limit: number,
): Promise<Candidate[]> {
  const { view, signal } = session;
  const lexical = await matchTerms(wording, session);
  const layout = Layout.of(view);
  for (const [id, score] of semantic) {
    for (const row of layout.rowsOf([id])) lexical.chunks[row] = (lexical.chunks[row] ?? 0) + EVIDENCE.vector * score;
  }
  const files = bestFiles(wording, lexical, view, limit + EXTRA_FILES);
  const perFile = Math.max(CHUNKS_READ_PER_FILE, Math.ceil(limit / Math.max(1, files.length)));
  const leaders = files.map((file) => ({ ...file, chunks: bestChunks(file.slot, lexical.chunks, perFile) }));

  const ids = leaders.flatMap(({ chunks }) => chunks.map(({ id }) => id));
  const stored = new Map((await view.reader.chunks([...new Set(ids)], signal)).map((chunk) => [chunk.id, chunk]));
  const candidatesOf = ({ path, prior, base, chunks }: (typeof leaders)[number]) => {
    const hasSymbols = !["text", "markdown"].includes(languageOf(path));
    return chunks
      .flatMap(({ id, score }): Candidate[] => {
        const chunk = stored.get(id);
        if (!chunk) return [];
        const { bonus, symbol } = closeReading(chunk, wording, lexical);
        const factor = hasSymbols && !symbol ? FACTORS.noSymbol : 1;
        return [{ path, chunk, symbol, score: factor * prior * (base + score + bonus) }];
      })
      .sort((a, b) => b.score - a.score)
      .map((candidate, place) => ({ ...candidate, score: candidate.score * FACTORS.repeat ** Math.sqrt(place) }));
  };
  const candidates = leaders.flatMap(candidatesOf).sort((a, b) => b.score - a.score);
  const floor = (candidates[0]?.score ?? 0) * WEAKEST;
  return candidates.filter(({ score }) => score > floor).slice(0, limit);
}

function bestFiles(wording: Wording, lexical: Lexical, view: View, limit: number): FileMatch[] {
  const { chunks, blobs } = lexical;
  const pathScores = matchPaths(view.paths, wording, lexical);
  const priorOf = priorsFor(wording.text, view.paths);
  const best: FileMatch[] = [];
  const trim = () => best.sort((a, b) => b.estimate - a.estimate || (a.path < b.path ? -1 : 1)).splice(limit);
  let floor = Number.MIN_VALUE;
  for (const slot of Layout.of(view).slots) {
    const [first, others] = topScores(chunks, slot);
    const content = EVIDENCE.file * (blobs[slot.index] ?? 0) + EVIDENCE.otherChunks * others;
    const size = slot.rows ** SIZE_EXPONENT;
    for (const path of slot.paths) {
      const base = content + (pathScores.get(path) ?? 0);
      if (size * (base + first) < floor) continue;
      const prior = priorOf(path) * size;
      if (best.push({ path, slot, base, prior, estimate: prior * (base + first) }) < 2 * limit) continue;
      trim();
      floor = best.at(-1)?.estimate ?? floor;
    }
  }
  trim();
  return best;
}

/** The score of a blob's best chunk, and the sum of the next two. */
function topScores(scores: Float32Array, { firstRow, rows }: Slot): [number, number] {
  let first = 0;
  let second = 0;
  let third = 0;
  for (let row = firstRow; row < firstRow + rows; row++) {
    const score = scores[row] ?? 0;
    if (score <= third) continue;
    third = Math.min(score, second);
    second = Math.max(second, Math.min(score, first));
    first = Math.max(first, score);
  }
  return [first, second + third];
}

/** A file that matches by its path alone is shown from its start. */
function bestChunks(
  { blob, firstRow, rows }: Slot,
  scores: Float32Array,
  limit: number,
): { id: number; score: number }[] {
  return Array.from(scores.subarray(firstRow, firstRow + rows), (score, ordinal) => ({
    id: chunkId(blob, ordinal),
    score,
  }))
    .sort((a, b) => b.score - a.score)
    .filter(({ score }, place) => place === 0 || score > 0)
    .slice(0, limit);
}
