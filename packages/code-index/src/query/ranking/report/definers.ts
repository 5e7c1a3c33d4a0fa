import type { Definition } from "../../../graph/graph.ts";
import { holdsValue } from "../../../languages/facts.ts";
import type { Session } from "../../session.ts";
import { addScore, type FileScores } from "../file-scores.ts";
import { codeNames } from "./report-terms.ts";

const NAMES_LOOKED_UP = 20;
/** A name that more files define points to none of them. */
const MOST_DEFINERS = 3;

/** The files that define the first symbols that a text names. */
export async function definersOfNames(prose: string, session: Session): Promise<FileScores> {
  const known: string[][] = [];
  for (const name of codeNames(prose).slice(0, NAMES_LOOKED_UP)) {
    const paths = await definersOf(name, session);
    if (paths.length > 0 && paths.length <= MOST_DEFINERS) known.push(paths);
  }
  const scores: FileScores = new Map();
  for (const paths of known) {
    for (const path of paths) addScore(scores, path, 1 / paths.length / Math.sqrt(known.length));
  }
  return scores;
}

/** What stands before a method may be its class, or only a variable of the writer's. */
async function definersOf(name: string, session: Session): Promise<string[]> {
  const parts = name.split(".");
  const isOfProduct = ({ path, symbol }: Definition) =>
    session.priorOf(path) === 1 && !(symbol.scope && holdsValue(symbol.kind));
  for (const written of new Set([parts.slice(-2).join("."), parts.slice(-1).join(".")])) {
    const found = (await session.graph.definitions(written, session.signal)).filter(isOfProduct);
    if (found.length > 0) return [...new Set(found.map(({ path }) => path))];
  }
  return [];
}
