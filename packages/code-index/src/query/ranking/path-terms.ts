import { posix } from "node:path";
import { splitWords } from "@docent/retrieval/words";
import type { FileTable } from "../../indexing/file-table.ts";
import { termsOf } from "../../indexing/terms.ts";

/** Such a file is known by its folder. */
const ENTRY_FILE = /^(index|__init__|mod|main|lib)$/;

const byTable = new WeakMap<FileTable, PathTerms>();

/** The words in the paths of a table's files. It grows with the table. */
export class PathTerms {
  /** For each term, the files that have it in their name, or in a folder's. */
  readonly names = new Map<string, number[]>();
  readonly folders = new Map<string, number[]>();
  /** By file: how many words its name has. */
  readonly nameLengths: number[] = [];

  static of(table: FileTable): PathTerms {
    const terms = byTable.get(table) ?? new PathTerms();
    byTable.set(table, terms);
    for (const path of table.paths.slice(terms.nameLengths.length)) terms.#add(path);
    return terms;
  }

  #add(path: string): void {
    const { dir, name: own } = posix.parse(path);
    const name = ENTRY_FILE.test(own) && dir ? posix.basename(dir) : own;
    const file = this.nameLengths.push(splitWords(name).length) - 1;
    for (const term of new Set(termsOf(name))) enter(this.names, term, file);
    for (const term of new Set(termsOf(dir))) enter(this.folders, term, file);
  }
}

function enter(files: Map<string, number[]>, term: string, file: number): void {
  const known = files.get(term);
  if (known) known.push(file);
  else files.set(term, [file]);
}
