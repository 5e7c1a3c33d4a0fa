import type { View } from "../../indexing/view.ts";
import { languageOf } from "../../languages/parse.ts";
import { blobOf, chunkId } from "../../store/chunk-ids.ts";
import type { Session } from "../session.ts";
import { type Lexical, matchTerms } from "./lexical.ts";
import { matchPaths } from "./paths.ts";
import { priorsFor } from "./priors.ts";
import { type Candidate, closeReading } from "./rescore.ts";
import { EVIDENCE, FACTORS, SIZE_EXPONENT } from "./weights.ts";
import type { Wording } from "./wording.ts";

interface Scored {
  id: number;
  score: number;
}

interface FileMatch {
  path: string;
  prior: number;
  /** What the file as a whole has for it. */
  base: number;
  /** Best first. */
  chunks: Scored[];
  /** The score of its best chunk, before that is read. */
  estimate: number;
}

const EXTRA_FILES = 10;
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
  const leaders = matchFiles(wording, lexical, semantic, view)
    .sort((a, b) => b.estimate - a.estimate || (a.path < b.path ? -1 : 1))
    .slice(0, limit + EXTRA_FILES);

  const perFile = Math.max(CHUNKS_READ_PER_FILE, Math.ceil(limit / Math.max(1, leaders.length)));
  const ids = leaders.flatMap(({ chunks }) => chunks.slice(0, perFile).map(({ id }) => id));
  const stored = new Map((await view.reader.chunks([...new Set(ids)], signal)).map((chunk) => [chunk.id, chunk]));
  const candidatesOf = ({ path, prior, base, chunks }: FileMatch) => {
    const hasSymbols = !["text", "markdown"].includes(languageOf(path));
    return chunks
      .slice(0, perFile)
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

function matchFiles(
  wording: Wording,
  lexical: Lexical,
  semantic: ReadonlyMap<number, number>,
  view: View,
): FileMatch[] {
  const scores = new Map(lexical.chunks);
  for (const [id, score] of lexical.named) scores.set(id, (scores.get(id) ?? 0) + EVIDENCE.definition * score);
  for (const [id, score] of semantic) scores.set(id, (scores.get(id) ?? 0) + EVIDENCE.vector * score);
  const chunksOfBlob = new Map<number, Scored[]>();
  for (const [id, score] of scores) {
    if (!chunksOfBlob.get(blobOf(id))?.push({ id, score })) chunksOfBlob.set(blobOf(id), [{ id, score }]);
  }
  const pathScores = matchPaths(view.paths, wording, lexical);
  for (const path of pathScores.keys()) {
    const { id = 0, chunkCount } = view.files.get(path) ?? {};
    if (chunkCount && !chunksOfBlob.has(id)) chunksOfBlob.set(id, [{ id: chunkId(id, 0), score: 0 }]);
  }

  const priorOf = priorsFor(wording.text, view.paths);
  const files: FileMatch[] = [];
  for (const [blob, chunks] of chunksOfBlob) {
    chunks.sort((a, b) => b.score - a.score || a.id - b.id);
    const others = (chunks[1]?.score ?? 0) + (chunks[2]?.score ?? 0);
    const content = EVIDENCE.file * (lexical.blobs.get(blob) ?? 0) + EVIDENCE.otherChunks * others;
    for (const path of view.pathsOfBlob.get(blob) ?? []) {
      const base = content + (pathScores.get(path) ?? 0);
      const prior = priorOf(path) * (view.files.get(path)?.chunkCount ?? 1) ** SIZE_EXPONENT;
      files.push({ path, chunks, base, prior, estimate: prior * (base + (chunks[0]?.score ?? 0)) });
    }
  }
  return files;
}
