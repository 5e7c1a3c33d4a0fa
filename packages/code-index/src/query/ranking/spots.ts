import { outlineSymbol } from "../../indexing/outline.ts";
import { chunkIdsOf } from "../../store/chunk-ids.ts";
import type { StoredChunk } from "../../store/store.ts";
import { symbolAround } from "../hit.ts";
import type { Session } from "../session.ts";
import type { Ranking } from "./rank.ts";
import type { Candidate } from "./rescore.ts";
import { FACTORS } from "./weights.ts";

/** A line that is known to matter, whatever its words score: a stack frame, or a definition. */
export interface Spot {
  path: string;
  line: number;
}

type ReadSpot = Omit<Candidate, "score">;

/** The code at each spot, in the same order. Of the spots in one chunk, as in a recursion, the first stands for all. */
export async function readSpots(spots: Spot[], session: Session): Promise<ReadSpot[]> {
  const { view, signal } = session;
  const paths = [...new Set(spots.map(({ path }) => path))];
  const facts = await session.facts(paths);
  const chunksOf = new Map<string, StoredChunk[]>();
  for (const path of paths) {
    const blob = view.files.get(path);
    if (blob) chunksOf.set(path, await view.reader.chunks(chunkIdsOf(blob), signal));
  }
  const found = spots.flatMap(({ path, line }) => {
    const own = facts.get(path);
    const chunk = chunksOf.get(path)?.find(({ start, end }) => start <= line && line <= end);
    const around = symbolAround(own, line);
    const symbol = own && around && outlineSymbol(own.symbols.indexOf(around), around);
    return chunk ? { path, chunk, line, symbol } : [];
  });
  return found.filter(({ chunk }, at) => found.findIndex((other) => other.chunk === chunk) === at);
}

/** The spots, and then the ranking's other files. */
export function ledBy(spots: ReadSpot[], { head, tail, reading }: Ranking): Ranking {
  const best = head[0]?.score ?? 1;
  const isOther = ({ path }: { path: string }) => !spots.some((spot) => spot.path === path);
  const first = spots.map(
    (spot, place): Candidate => ({ ...spot, isLeading: true, score: best * (FACTORS.connected + 1 / (place + 1)) }),
  );
  return { head: [...first, ...head.filter(isOther)], tail: tail.filter(isOther), reading };
}

/** The same order, with each file that has a spot shown at its first. */
export function shownAt(spots: ReadSpot[], ranking: Ranking): Ranking {
  const head = ranking.head.map((result) => ({ ...result, ...spots.find(({ path }) => path === result.path) }));
  return { ...ranking, head };
}
