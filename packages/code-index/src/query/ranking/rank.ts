import { blobOf, chunkId } from "../../store/chunk-ids.ts";
import type { Session } from "../session.ts";
import { matchTerms } from "./lexical.ts";
import { matchPaths } from "./paths.ts";
import { languageOf } from "../../languages/parse.ts";
import { isSuperseded, priorOf } from "./priors.ts";
import { type Candidate, closeReading } from "./rescore.ts";
import { T } from "./tune.ts";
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
}

const EXTRA_FILES = 10;
const CHUNKS_READ_PER_FILE = 3;
/** Below this share of the best score, a result is noise. */
const WEAKEST = 0.12;

/**
 * A chunk's score is its own evidence (BM25, vectors, names) and its file's (BM25, path), times the file's prior. Each
 * further chunk of a file counts less, so that results spread over files.
 */
export async function rank(
  wording: Wording,
  semantic: ReadonlyMap<number, number>,
  session: Session,
  limit: number,
): Promise<{ candidates: Candidate[]; total: number }> {
  const { view, signal } = session;
  const lexical = await matchTerms(wording, session);
  const pathScores = matchPaths(view.paths, wording, lexical);

  const chunksOfBlob = new Map<number, Scored[]>();
  for (const id of new Set([...lexical.chunks.keys(), ...lexical.named.keys(), ...semantic.keys()])) {
    const score =
      T.chunk * (lexical.chunks.get(id) ?? 0) +
      T.named * (lexical.named.get(id) ?? 0) +
      T.vector * (semantic.get(id) ?? 0);
    if (!chunksOfBlob.get(blobOf(id))?.push({ id, score })) chunksOfBlob.set(blobOf(id), [{ id, score }]);
  }
  for (const path of pathScores.keys()) {
    const blob = view.files.get(path);
    if (blob?.chunkCount && !chunksOfBlob.has(blob.id))
      chunksOfBlob.set(blob.id, [{ id: chunkId(blob.id, 0), score: 0 }]);
  }
  const files = [...chunksOfBlob].flatMap(([blob, chunks]) => {
    chunks.sort((a, b) => b.score - a.score || a.id - b.id);
    return (view.pathsOfBlob.get(blob) ?? []).map((path): FileMatch => {
      const base = T.file * (lexical.blobs.get(blob) ?? 0) + (pathScores.get(path) ?? 0) + T.second * ((chunks[1]?.score ?? 0) + (chunks[2]?.score ?? 0));
      return { path, chunks, base, prior: priorOf(path, wording.text) * (isSuperseded(path, view.paths, wording.text) ? T.old : 1) * (view.files.get(path)?.chunkCount ?? 1) ** T.size };
    });
  });
  const roughly = ({ prior, base, chunks }: FileMatch) => prior * (base + (chunks[0]?.score ?? 0));
  const leaders = files
    .sort((a, b) => roughly(b) - roughly(a) || (a.path < b.path ? -1 : 1))
    .slice(0, limit + EXTRA_FILES);

  const perFile = Math.max(CHUNKS_READ_PER_FILE, Math.ceil(limit / Math.max(1, leaders.length)));
  const ids = leaders.flatMap(({ chunks }) => chunks.slice(0, perFile).map(({ id }) => id));
  const stored = new Map((await view.reader.chunks([...new Set(ids)], signal)).map((chunk) => [chunk.id, chunk]));
  const candidates = leaders
    .flatMap(({ path, prior, base, chunks }) =>
      chunks
        .slice(0, perFile)
        .flatMap(({ id, score }): Candidate[] => {
          const chunk = stored.get(id);
          if (!chunk) return [];
          const { bonus, symbol } = closeReading(chunk, wording, lexical);
          return [{ path, chunk, symbol, score: prior * (base + score + bonus) * (symbol || !isParsed(path) ? 1 : T.bare) }];
        })
        .sort((a, b) => b.score - a.score)
        .map((candidate, place) => ({ ...candidate, score: candidate.score * T.repeat ** Math.sqrt(place) })),
    )
    .sort((a, b) => b.score - a.score);
  const floor = (candidates[0]?.score ?? 0) * WEAKEST;
  const kept = candidates.filter(({ score }) => score > floor).slice(0, limit);
  return { candidates: kept, total: kept.length };
}

const isParsed = (path: string) => !["text", "markdown"].includes(languageOf(path));
