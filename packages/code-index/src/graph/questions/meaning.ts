import { referencesOf } from "../../languages/facts.ts";
import type { Definition, NameInLine } from "../answers.ts";
import { evaluate } from "../resolution/evaluate.ts";
import type { Loader } from "../resolution/loader.ts";
import { resolve } from "../resolution/references.ts";
import { definitionOf } from "../resolution/source-file.ts";
import { isEntity } from "../resolution/values.ts";

/** The definitions that a name in a line means. A bare name that the facts lack there is looked up in that line's scope. */
export function findMeaning(loader: Loader, { path, line, name, isMember, nth = 0 }: NameInLine): Definition[] {
  const file = loader.file(path);
  if (!file) return [];
  const inLine = referencesOf(file.facts, name, [line, line]);
  const alike = inLine.filter(({ receiver }) => (receiver !== undefined) === isMember);
  const reference = alike[nth] ?? alike[0] ?? inLine[0];
  if (reference) return resolve(loader, file, reference).values.filter(isEntity).map(definitionOf);
  const around = file.facts.symbols.findLastIndex(({ start, end }) => start <= line && line <= end);
  const values = isMember ? [] : evaluate(loader, { file, symbol: around < 0 ? undefined : around, line }, name);
  return values.filter(isEntity).map(definitionOf);
}
