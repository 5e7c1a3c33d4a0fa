import { foldersAbove, inFolder } from "../../languages/path-index.ts";
import type { Session } from "../session.ts";

/** The files with one of these names that lie beside a path or above it, the nearest first. */
export function filesAbove(path: string, names: string[], { view }: Session): string[] {
  const candidates = foldersAbove(path).flatMap((folder) => names.map((name) => inFolder(folder, name)));
  return candidates.filter((candidate) => view.stateOf(candidate) !== undefined);
}

export const textOfFile = async (path: string, session: Session): Promise<string> =>
  (await session.lines(path)).join("\n");
