import { outlineSymbol } from "../../../indexing/outline.ts";
import { IDENTIFIER } from "../../../indexing/terms.ts";
import type { FileFacts } from "../../../languages/facts.ts";
import { chunkIdsOf } from "../../../store/chunk-ids.ts";
import type { StoredChunk } from "../../../store/store.ts";
import { symbolAround } from "../../hit.ts";
import type { Session } from "../../session.ts";
import type { Candidate } from "../rescore.ts";
import type { Place } from "./places.ts";

/** A place with a line. */
export interface Frame extends Place {
  line: number;
}

/** Innermost first. Python alone prints them the other way round. */
export function framesAmong(places: Place[]): Frame[] {
  const frames = places.filter((place): place is Frame => place.line !== undefined);
  return frames[0]?.path.endsWith(".py") ? frames.toReversed() : frames;
}

/** The code at each frame, in the same order. Of the frames in one chunk, as in a recursion, the first stands for all. */
export async function readFrames(frames: Frame[], session: Session): Promise<Omit<Candidate, "score">[]> {
  const { view, signal } = session;
  const paths = [...new Set(frames.map(({ path }) => path))];
  const facts = await session.facts(paths);
  const chunksOf = new Map<string, StoredChunk[]>();
  for (const path of paths) {
    const blob = view.files.get(path);
    if (blob) chunksOf.set(path, await view.reader.chunks(chunkIdsOf(blob), signal));
  }
  const found = frames.flatMap((frame) => {
    const { path } = frame;
    const own = facts.get(path);
    const line = lineToday(frame, own);
    const chunk = chunksOf.get(path)?.find(({ start, end }) => start <= line && line <= end);
    const around = symbolAround(own, line);
    const symbol = own && around && outlineSymbol(own.symbols.indexOf(around), around);
    return chunk ? { path, chunk, line, symbol } : [];
  });
  return found.filter(({ chunk }, at) => found.findIndex((other) => other.chunk === chunk) === at);
}

/** A trace may come from another version, in which the function that the frame names stood at other lines. */
function lineToday({ line, row }: Frame, facts: FileFacts | undefined): number {
  const words = new Set(row.replace(/\S*[/\\]\S*/g, "").match(IDENTIFIER));
  const named =
    facts?.symbols.filter(({ name, kind }) => (kind === "function" || kind === "method") && words.has(name)) ?? [];
  if (named.some(({ start, end }) => start <= line && line <= end)) return line;
  const [nearest] = named.sort((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line));
  return nearest?.line ?? line;
}
