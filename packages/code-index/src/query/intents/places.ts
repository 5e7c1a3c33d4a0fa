import { posix } from "node:path";
import { bothFilters, EVERYWHERE, type PathFilter, pathFilterOf } from "../path-filter.ts";
import type { FileSelection, Intent } from "./intent.ts";

interface Settled {
  intent: Intent;
  /** The files that a grep command line selects; every file for any other question. */
  selected: PathFilter;
  notes: string[];
}

/** Holds the places that a question's wording names against the repository's paths. */
export function settlePlaces(intent: Intent, paths: readonly string[], root?: string): Settled {
  const settled = { intent, selected: EVERYWHERE, notes: [] };
  if ("files" in intent && intent.files) return { ...settled, selected: filterOf(intent.files, paths, root) };
  if (!("names" in intent) || intent.within === undefined || /[./*]/.test(intent.within)) return settled;

  // A plain word, as in "in the backend", may name a folder, a file without its extension, or nothing.
  const word = intent.within;
  if (paths.some(pathFilterOf(word, paths).has)) return settled;
  if (paths.some((path) => posix.parse(path).name === word)) {
    return { ...settled, intent: { ...intent, within: `${word}.*` } };
  }
  const note = `No folder or file is named ${word}, so the results are from everywhere.`;
  return { ...settled, intent: { ...intent, within: undefined }, notes: [note] };
}

function filterOf(selection: FileSelection, paths: readonly string[], root: string | undefined): PathFilter {
  const anyOf = (places: string[]): PathFilter => {
    if (places.length === 0) return EVERYWHERE;
    const filters = places.map((place) => pathFilterOf(place, paths, root));
    return { text: places.join(" or "), has: (path) => filters.some((filter) => filter.has(path)) };
  };
  const wanted = bothFilters(anyOf(selection.paths), anyOf(selection.include));
  if (selection.exclude.length === 0) return wanted;
  // A name to exclude applies at any depth, also where the top has one like it.
  const unwanted = anyOf(selection.exclude.map((glob) => (glob.includes("/") ? glob : `**/${glob}`)));
  return bothFilters(wanted, { text: `not ${selection.exclude.join(" or ")}`, has: (path) => !unwanted.has(path) });
}
