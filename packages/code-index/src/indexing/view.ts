import type { IndexReader, StoredBlob } from "../store/store.ts";

/** A file is either stored or left out for a reason. */
export type FileState = StoredBlob | string;

/** One state of a repository, as a query sees it. It never changes. */
export class View {
  readonly reader: IndexReader;
  readonly branch: string;
  /** Empty where there is none. */
  readonly commit: string;
  readonly states: ReadonlyMap<string, FileState>;
  /** The searchable ones. */
  readonly files = new Map<string, StoredBlob>();
  readonly paths: readonly string[];
  readonly pathsOfBlob = new Map<number, string[]>();
  readonly blobs: ReadonlySet<number>;
  readonly skipped = new Map<string, string>();
  readonly chunkCount: number;
  /** Whether some files are not indexed yet, so that a file's absence means nothing. */
  readonly isPartial: boolean;

  /** Given the view before, it keeps its `paths` if it can, since much is cached by that array's identity. */
  constructor(of: Pick<View, "reader" | "branch" | "commit" | "states"> & { total?: number }, before?: View) {
    this.reader = of.reader;
    this.branch = of.branch;
    this.commit = of.commit;
    this.states = new Map(of.states);
    this.isPartial = of.states.size < (of.total ?? 0);
    let chunkCount = 0;
    for (const [path, state] of this.states) {
      if (typeof state === "string") this.skipped.set(path, state);
      else if (state.skipped) this.skipped.set(path, state.skipped);
      else {
        this.files.set(path, state);
        const copies = this.pathsOfBlob.get(state.id);
        if (copies) copies.push(path);
        else {
          this.pathsOfBlob.set(state.id, [path]);
          chunkCount += state.chunkCount;
        }
      }
    }
    this.chunkCount = chunkCount;
    this.blobs = new Set(this.pathsOfBlob.keys());
    const isSame = before?.paths.length === this.files.size && before.paths.every((path) => this.files.has(path));
    this.paths = isSame ? before.paths : [...this.files.keys()].sort();
  }

  skippedByReason(): Record<string, number> {
    const counts: Record<string, number> = {};
    for (const reason of this.skipped.values()) counts[reason] = (counts[reason] ?? 0) + 1;
    return counts;
  }

  /** The files as a snapshot holds them. */
  entries(): { files: { path: string; blob: StoredBlob }[]; skipped: { path: string; reason: string }[] } {
    const all = [...this.states];
    return {
      files: all.flatMap(([path, blob]) => (typeof blob === "string" ? [] : [{ path, blob }])),
      skipped: all.flatMap(([path, reason]) => (typeof reason === "string" ? [{ path, reason }] : [])),
    };
  }
}
