import { posix } from "node:path";
import { splitWords, stem } from "@docent/retrieval/words";
import { termsOf } from "../../indexing/terms.ts";
import type { Lexical } from "./lexical.ts";
import { EVIDENCE } from "./weights.ts";
import type { Wording } from "./wording.ts";

interface PathIndex {
  /** For each term, the files that have it in their name, or in a folder's. */
  names: Map<string, string[]>;
  folders: Map<string, string[]>;
  nameLengths: Map<string, number>;
  /** The terms of `names` that may be several words, by their first and last letters. */
  byEnds: Map<string, string[]>;
}

/** Such a file is known by its folder. */
const ENTRY_FILE = /^(index|__init__|mod|main|lib)$/;
const MIN_PART = 3;
const MIN_PREFIX = 4;
/** Beside a whole word of the file's name. */
const WORTH = { folder: 0.6, part: 0.7, prefix: 0.6 };

const indexes = new WeakMap<readonly string[], PathIndex>();

const endsOf = (term: string) => (term.length < MIN_PART ? [] : [term.slice(0, MIN_PART), term.slice(-MIN_PART)]);

function indexOf(paths: readonly string[]): PathIndex {
  const known = indexes.get(paths);
  if (known) return known;
  const index: PathIndex = { names: new Map(), folders: new Map(), nameLengths: new Map(), byEnds: new Map() };
  const compounds = new Set<string>();
  const enter = (map: Map<string, string[]>, text: string, path: string) => {
    for (const term of new Set(termsOf(text))) {
      if (!map.get(term)?.push(path)) map.set(term, [path]);
    }
  };
  for (const path of paths) {
    const { dir, name: own } = posix.parse(path);
    const name = ENTRY_FILE.test(own) && dir ? posix.basename(dir) : own;
    enter(index.names, name, path);
    enter(index.folders, dir, path);
    const words = splitWords(name);
    index.nameLengths.set(path, words.length);
    if (words.length > 1) compounds.add(stem(words.join("")));
  }
  for (const term of index.names.keys()) {
    for (const end of compounds.has(term) ? [] : endsOf(term)) {
      if (!index.byEnds.get(end)?.push(term)) index.byEnds.set(end, [term]);
    }
  }
  indexes.set(paths, index);
  return index;
}

/** For each file whose path has a word of the query: how much of the query it has, and how much of its name that is. */
export function matchPaths(paths: readonly string[], { terms }: Wording, { shares }: Lexical): Map<string, number> {
  const { names, folders, nameLengths, byEnds } = indexOf(paths);
  const matches = new Map<string, { share: number; words: number }>();
  for (const [group, contentShare] of shares.entries()) {
    const best = new Map<string, { worth: number; words: number }>();
    const offer = (files: string[] = [], worth: number, inName: boolean, part = 1) => {
      // A word that most paths have tells none apart.
      const value = worth * (1 - files.length / (paths.length + 1));
      for (const path of files)
        if (value > (best.get(path)?.worth ?? 0)) best.set(path, { worth: value, words: inName ? value * part : 0 });
    };
    const own = terms.filter((term) => term.group === group);
    for (const { term, weight } of own) {
      offer(names.get(term), weight, true);
      offer(folders.get(term), weight * WORTH.folder, false);
      // Words are often run together in a file's name, as in `cmdoptions`.
      for (const name of endsOf(term).flatMap((end) => byEnds.get(end) ?? [])) {
        const isPart = name.length > term.length + 1 && (name.startsWith(term) || name.endsWith(term));
        if (isPart) offer(names.get(name), weight * WORTH.part, true, term.length / name.length);
      }
      for (let length = MIN_PREFIX; length < term.length && !own[0]?.isVariant; length++) {
        offer(names.get(term.slice(0, length)), weight * WORTH.prefix, true);
      }
    }
    const share = (contentShare + 1 / shares.length) / 2;
    for (const [path, { worth, words }] of best) {
      const match = matches.get(path) ?? { share: 0, words: 0 };
      matches.set(path, { share: match.share + share * worth, words: match.words + words });
    }
  }
  const scoreOf = (path: string, share: number, words: number) =>
    EVIDENCE.path * share +
    EVIDENCE.fileName * Math.sqrt(share) * Math.min(1, words / (nameLengths.get(path) || 1)) ** 2;
  return new Map([...matches].map(([path, { share, words }]) => [path, scoreOf(path, share, words)]));
}
