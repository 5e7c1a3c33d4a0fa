import { posix } from "node:path";
import type { Session } from "../session.ts";

/** The folder of a path and those above it, up to the repository's own, which is ".". */
export function foldersAbove(path: string): string[] {
  const folders = [posix.dirname(path)];
  for (let folder = posix.dirname(path); folder !== "."; ) {
    folder = posix.dirname(folder);
    folders.push(folder);
  }
  return folders;
}

/** The files with one of these names that lie beside a path or above it, the nearest first. */
export function filesAbove(path: string, names: string[], { view }: Session): string[] {
  const candidates = foldersAbove(path).flatMap((folder) => names.map((name) => posix.join(folder, name)));
  return candidates.filter((candidate) => view.stateOf(candidate) !== undefined);
}

export const textOfFile = async (path: string, session: Session): Promise<string> =>
  (await session.lines(path)).join("\n");
