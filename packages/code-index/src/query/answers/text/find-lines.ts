import { setImmediate as yieldThread } from "node:timers/promises";
import { blobOf } from "../../../store/chunk-ids.ts";
import type { Scope } from "../../../store/scope.ts";
import type { Session } from "../../session.ts";
import type { Needle, Place } from "./places.ts";

/** A file with its matches in order. Here, lines count from 1. */
export interface FileLines {
  file: string;
  places: Place[];
}

/** Every matching line of the files that are wanted, in no order of files. `scope` holds the blobs of those files. */
export async function findLines(
  needle: Needle,
  scope: Scope,
  isWanted: (path: string) => boolean,
  session: Session,
): Promise<FileLines[]> {
  const byBlob = await (needle.spansLines ? inWholeFiles : inChunks)(needle, scope, session);
  return [...byBlob].flatMap(([blob, places]) => {
    places.sort((a, b) => a.line - b.line);
    const files = session.view.pathsOfBlob(blob).filter(isWanted);
    return files.map((file) => ({ file, places }));
  });
}

async function inChunks(needle: Needle, scope: Scope, { view, signal }: Session): Promise<Map<number, Place[]>> {
  const byBlob = new Map<number, Place[]>();
  for await (const chunks of view.reader.scan(needle.clues, scope, signal)) {
    const found = await needle.find(chunks.map(({ content }) => content));
    for (const [at, { id, start }] of chunks.entries()) {
      const added = found[at] ?? [];
      if (added.length === 0) continue;
      const places = byBlob.get(blobOf(id)) ?? [];
      for (const { line, column } of added) places.push({ line: start + line, column });
      byBlob.set(blobOf(id), places);
    }
  }
  return byBlob;
}

async function inWholeFiles(needle: Needle, scope: Scope, session: Session): Promise<Map<number, Place[]>> {
  const { view, signal } = session;
  const blobs = new Set<number>();
  for await (const chunks of view.reader.scan(needle.clues, scope, signal)) {
    for (const { id } of chunks) blobs.add(blobOf(id));
  }
  const byBlob = new Map<number, Place[]>();
  for (const blob of blobs) {
    const [path = ""] = view.pathsOfBlob(blob);
    const [found = []] = await needle.find([`${(await session.lines(path)).join("\n")}\n`]);
    const places = found.map(({ line, column }) => ({ line: line + 1, column }));
    if (places.length > 0) byBlob.set(blob, places);
    await yieldThread(undefined, { signal });
  }
  return byBlob;
}
