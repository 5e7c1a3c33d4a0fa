import { posix } from "node:path";
import { splitWords, stem } from "@docent/retrieval/words";
import type { FileTable } from "../../indexing/file-table.ts";
import { termsOf } from "../../indexing/terms.ts";

/** Such a file is known by its folder. */
const ENTRY_FILE = /^(index|__init__|mod|main|lib)$/;
const MIN_PART = 3;

const byTable = new WeakMap<FileTable, PathTerms>();

/** The words in the paths of a table's files. It grows with the table. */
export class PathTerms {
  /** For each term, the files that have it in their name, or in a folder's. */
  readonly names = new Map<string, number[]>();
  readonly folders = new Map<string, number[]>();
  /** By file: how many words its name has. */
  readonly nameLengths: number[] = [];
  /** The terms of `names` that may be several words run together, by their first and last letters. */
  readonly #byEnds = new Map<string, Set<string>>();

  static of(table: FileTable): PathTerms {
    const terms = byTable.get(table) ?? new PathTerms();
    byTable.set(table, terms);
    for (const path of table.paths.slice(terms.nameLengths.length)) terms.#add(path);
    return terms;
  }

  /** The names that begin or end with a term, as `cmdoptions` does with `cmd`. */
  namesAround(term: string): string[] {
    const alike = new Set(endsOf(term).flatMap((end) => [...(this.#byEnds.get(end) ?? [])]));
    return [...alike].filter((name) => name.length > term.length + 1 && (name.startsWith(term) || name.endsWith(term)));
  }

  #add(path: string): void {
    const { dir, name: own } = posix.parse(path);
    const name = ENTRY_FILE.test(own) && dir ? posix.basename(dir) : own;
    const words = splitWords(name);
    const file = this.nameLengths.push(words.length) - 1;
    const nameTerms = new Set(termsOf(name));
    for (const term of nameTerms) enter(this.names, term, file);
    for (const term of new Set(termsOf(dir))) enter(this.folders, term, file);
    // The parts of a name that shows its own word boundaries are terms already.
    if (words.length > 1) nameTerms.delete(stem(words.join("")));
    for (const term of nameTerms) {
      for (const end of endsOf(term)) this.#byEnds.set(end, (this.#byEnds.get(end) ?? new Set<string>()).add(term));
    }
  }
}

function endsOf(term: string): string[] {
  return term.length < MIN_PART ? [] : [term.slice(0, MIN_PART), term.slice(-MIN_PART)];
}

function enter(files: Map<string, number[]>, term: string, file: number): void {
  const known = files.get(term);
  if (known) known.push(file);
  else files.set(term, [file]);
}
