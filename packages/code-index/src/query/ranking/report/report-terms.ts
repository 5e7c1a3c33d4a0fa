import { splitWords } from "@docent/retrieval/words";
import { termsOf } from "../../../indexing/terms.ts";
import { type SearchTerms, weightedTerms } from "../search-terms.ts";
import { TERMS } from "../weights.ts";

const MAX_NAMES = 100;
/** A name with what stands around it, such as `Session.send(`. */
const NAME = /(`?)([A-Za-z_]\w*(?:(?:\.|::|#|->)[A-Za-z_]\w*)*)(\(?)/g;

/** A report's words, each weighed by how often it comes. */
export function reportTerms(text: string): SearchTerms {
  const counts = new Map<string, number>();
  for (const term of termsOf(text)) {
    if (!/^\d+$/.test(term)) counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  const search = weightedTerms([...counts].map(([term, count]) => [term, count / (count + 2)]));
  const names = codeNames(text).flatMap((name) => name.split("."));
  return { ...search, names: new Map(names.slice(0, MAX_NAMES).map((name) => [name, TERMS.inReport])) };
}

/** The words that are written as code: in backticks, called, qualified or compound. Their parts are joined by dots. */
export function codeNames(text: string): string[] {
  const names = [...text.matchAll(NAME)].flatMap(([, tick, name = "", bracket]) =>
    tick || bracket || splitWords(name).length > 1 ? name.replace(/::|#|->/g, ".") : [],
  );
  return [...new Set(names)];
}
