import { Scope } from "../store/scope.ts";
import type { FileState, IndexReader, SnapshotFile, StoredBlob } from "../store/store.ts";
import { FileTable, type Slot } from "./file-table.ts";

/** By path: the file's new state, or undefined where it is gone. */
export type FileChanges = ReadonlyMap<string, FileState | undefined>;

export interface Heading {
  branch: string;
  /** Empty where there is none. */
  commit: string;
  /** Whether some files are not indexed yet, so that a file's absence means nothing. */
  isPartial?: boolean;
}

const NO_SLOT = -1;
const MAX_SPARE_SLOTS = 5000;

/** One state of a repository, as a query sees it. It never changes, and the next one is made from it. */
export class View {
  readonly reader: IndexReader;
  readonly table: FileTable;
  readonly branch: string;
  readonly commit: string;
  readonly isPartial: boolean;
  /** The files that can be searched. */
  readonly files = {
    get: (path: string): StoredBlob | undefined => searchable(this.#slotAt(path)),
    has: (path: string): boolean => this.files.get(path) !== undefined,
  };
  #paths: readonly string[] = [];
  #skipped: ReadonlyMap<string, string> = new Map();
  #scope = Scope.EMPTY;
  #chunkCount = 0;
  #slotOfFile = new Int32Array(0);
  #filesPerSlot = new Int32Array(0);

  static empty(reader: IndexReader): View {
    return new View(reader, new FileTable(), { branch: "", commit: "" });
  }

  private constructor(reader: IndexReader, table: FileTable, { branch, commit, isPartial = false }: Heading) {
    this.reader = reader;
    this.table = table;
    this.branch = branch;
    this.commit = commit;
    this.isPartial = isPartial;
  }

  /** Of `files`, sorted. The next view keeps this very array if it can, since much is cached by its identity. */
  get paths(): readonly string[] {
    return this.#paths;
  }

  /** The files that are left out, each with the reason. The next view keeps this very map if it can. */
  get skipped(): ReadonlyMap<string, string> {
    return this.#skipped;
  }

  get scope(): Scope {
    return this.#scope;
  }

  get chunkCount(): number {
    return this.#chunkCount;
  }

  /** Skipped files count too. */
  get fileCount(): number {
    return this.#paths.length + this.#skipped.size;
  }

  /** Whether its table holds so many blobs of other views that the next view should begin a new one. */
  get isWasteful(): boolean {
    return this.table.slots.length > this.fileCount + MAX_SPARE_SLOTS;
  }

  /** By slot: how many files have that blob. Slots that the table gained later lie beyond its end. */
  get filesPerSlot(): Readonly<Int32Array> {
    return this.#filesPerSlot;
  }

  /** The slot of a file of the table, if this view has that file. */
  slotOfFile(file: number): Slot | undefined {
    const index = this.#slotOfFile[file] ?? NO_SLOT;
    return index === NO_SLOT ? undefined : this.table.slots[index];
  }

  pathsOfSlot(slot: Slot | undefined): string[] {
    const files = slot?.files.filter((file) => this.#slotOfFile[file] === slot.index) ?? [];
    return files.map((file) => this.table.paths[file] ?? "");
  }

  pathsOfBlob(id: number): string[] {
    return this.pathsOfSlot(this.table.slotOf(id));
  }

  stateOf(path: string): FileState | undefined {
    return this.#slotAt(path)?.blob ?? this.#skipped.get(path);
  }

  /** The files as a snapshot holds them. */
  entries(): SnapshotFile[] {
    return [...this.#paths, ...this.#skipped.keys()].map((path) => ({ path, state: this.stateOf(path) ?? "" }));
  }

  /** The view that follows this one. It copies two arrays of numbers, and otherwise costs what the changes do. */
  with(changes: FileChanges, heading: Heading): View {
    const next = new View(this.reader, this.table, heading);
    const placed = [...changes].map(([path, state]) =>
      typeof state === "object" ? this.table.add(path, state) : { file: this.table.fileOf(path), slot: undefined },
    );
    next.#slotOfFile = new Int32Array(this.table.paths.length).fill(NO_SLOT);
    next.#slotOfFile.set(this.#slotOfFile);
    next.#filesPerSlot = new Int32Array(this.table.slots.length);
    next.#filesPerSlot.set(this.#filesPerSlot);
    const affected = new Set<Slot>();
    for (const { file, slot } of placed) {
      if (file === undefined) continue;
      const before = this.slotOfFile(file);
      next.#slotOfFile[file] = slot?.index ?? NO_SLOT;
      if (before) affected.add(next.#count(before, -1));
      if (slot) affected.add(next.#count(slot, 1));
    }

    const gained = [...affected].filter((slot) => next.#uses(slot) && !this.#uses(slot));
    const lost = [...affected].filter((slot) => this.#uses(slot) && !next.#uses(slot));
    next.#scope = this.#scope.minus(scopeOf(lost)).plus(scopeOf(gained));
    next.#chunkCount = this.#chunkCount - chunksIn(lost) + chunksIn(gained);
    next.#paths = this.#pathsOf(next, [...changes.keys()]);
    next.#skipped = this.#skippedAfter(changes);
    return next;
  }

  #slotAt(path: string): Slot | undefined {
    const file = this.table.fileOf(path);
    return file === undefined ? undefined : this.slotOfFile(file);
  }

  #uses(slot: Slot): boolean {
    return (this.#filesPerSlot[slot.index] ?? 0) > 0;
  }

  #count(slot: Slot, files: number): Slot {
    this.#filesPerSlot[slot.index] = (this.#filesPerSlot[slot.index] ?? 0) + files;
    return slot;
  }

  #pathsOf(next: View, changed: string[]): readonly string[] {
    const added = changed.filter((path) => next.files.has(path) && !this.files.has(path));
    const removed = new Set(changed.filter((path) => this.files.has(path) && !next.files.has(path)));
    if (added.length === 0 && removed.size === 0) return this.#paths;
    const kept = removed.size === 0 ? this.#paths : this.#paths.filter((path) => !removed.has(path));
    return kept.concat(added).sort();
  }

  #skippedAfter(changes: FileChanges): ReadonlyMap<string, string> {
    const differing = [...changes].filter(([path, state]) => reasonOf(state) !== this.#skipped.get(path));
    if (differing.length === 0) return this.#skipped;
    const skipped = new Map(this.#skipped);
    for (const [path, state] of differing) {
      const reason = reasonOf(state);
      if (reason === undefined) skipped.delete(path);
      else skipped.set(path, reason);
    }
    return skipped;
  }
}

const searchable = (slot: Slot | undefined) => (slot?.blob.skipped ? undefined : slot?.blob);
const reasonOf = (state: FileState | undefined) => (typeof state === "object" ? state.skipped : state);
const scopeOf = (slots: Slot[]) => Scope.of(slots.map(({ blob }) => blob.id));
const chunksIn = (slots: Slot[]) => slots.reduce((sum, { blob }) => sum + blob.chunkCount, 0);
