import { setImmediate } from "node:timers/promises";
import { PathIndex } from "../../languages/path-index.ts";
import { languageById } from "../../languages/registry.ts";
import { inBatches } from "../limits.ts";
import { nearestFirst } from "../nearness.ts";
import type { GraphReader } from "../reader.ts";
import { placeOfId, type SymbolId } from "../symbol-id.ts";
import { type Entity, SourceFile } from "./source-file.ts";
import type { Value } from "./values.ts";

const MAX_NESTING = 80;
/** How long a question may hold the thread before other queries get their turn. */
const TURN_MILLISECONDS = 10;

const pathIndexes = new WeakMap<readonly string[], PathIndex>();

/**
 * The part of a snapshot that one question has read. Resolution is synchronous: what it lacks is noted and answered as
 * empty, then `settle` reads all of it in one batch and runs it again. Results that lacked nothing are kept.
 */
export class Loader {
  readonly #files = new Map<string, SourceFile | undefined>();
  readonly #defining = new Map<string, readonly string[]>();
  readonly #mentioning = new Map<string, readonly string[]>();
  readonly #wanted = { files: new Set<string>(), defining: new Set<string>(), mentioning: new Set<string>() };
  readonly #settled = new Map<string, Value[]>();
  readonly #provisional = new Map<string, Value[]>();
  readonly #running = new Set<string>();
  #misses = 0;
  #turnStart = performance.now();

  private constructor(
    readonly reader: GraphReader,
    readonly paths: PathIndex,
    readonly maxFiles: number,
    readonly signal: AbortSignal | undefined,
  ) {}

  /** Past `maxFiles`, what is lacking stays lacking, and the links that need it are not resolved. */
  static async open(reader: GraphReader, signal?: AbortSignal, maxFiles = Number.POSITIVE_INFINITY): Promise<Loader> {
    const paths = await reader.paths(signal);
    const index = pathIndexes.get(paths) ?? new PathIndex(paths);
    pathIndexes.set(paths, index);
    return new Loader(reader, index, maxFiles, signal);
  }

  /** Grows whenever an answer was given without something that it needed. */
  get misses(): number {
    return this.#misses;
  }

  get filesHeld(): number {
    return this.#files.size;
  }

  /** A loader of the same snapshot that holds nothing. Its entities are not this one's. */
  emptied(): Loader {
    return new Loader(this.reader, this.paths, this.maxFiles, this.signal);
  }

  /** The symbols with these ids, without those that the snapshot lacks. */
  async entities(ids: readonly SymbolId[]): Promise<Entity[]> {
    const found = await this.settleEach(ids.map(placeOfId), ({ path, index }) => this.file(path)?.at(index));
    return found.filter((entity) => entity !== undefined);
  }

  file(path: string): SourceFile | undefined {
    if (!this.#files.has(path)) {
      this.#misses++;
      if (this.#files.size + this.#wanted.files.size < this.maxFiles) this.#wanted.files.add(path);
    }
    return this.#files.get(path);
  }

  files(paths: readonly string[]): SourceFile[] {
    return paths.flatMap((path) => this.file(path) ?? []);
  }

  defining(key: string): readonly string[] {
    return this.#defining.get(key) ?? this.#want(this.#wanted.defining, key);
  }

  mentioning(key: string): readonly string[] {
    return this.#mentioning.get(key) ?? this.#want(this.#wanted.mentioning, key);
  }

  /** The files of the same family of languages that define a key, nearest first. */
  definingNear(key: string, near: SourceFile): SourceFile[] {
    const all = this.defining(key);
    const paths = all.length > 1 ? nearestFirst(all, near.path) : all;
    return this.files(paths).filter((file) => file.family === near.family);
  }

  /** Computes once. A cycle gives no values. */
  memo(key: string, compute: () => Value[]): Value[] {
    const settled = this.#settled.get(key);
    if (settled) return settled;
    const provisional = this.#provisional.get(key);
    if (provisional) {
      this.#misses++;
      return provisional;
    }
    if (this.#running.has(key) || this.#running.size > MAX_NESTING) return [];
    const misses = this.#misses;
    this.#running.add(key);
    const values = compute();
    this.#running.delete(key);
    (misses === this.#misses ? this.#settled : this.#provisional).set(key, values);
    return values;
  }

  async settle<T>(compute: () => T): Promise<T> {
    for (;;) {
      this.signal?.throwIfAborted();
      this.#provisional.clear();
      const result = compute();
      if (!(await this.#readWanted())) return result;
    }
  }

  /** Like `settle` for each item, but an item that lacked nothing is not computed again. */
  async settleEach<T, R>(items: readonly T[], compute: (item: T) => R): Promise<R[]> {
    const results: R[] = [];
    let open = [...items.entries()];
    do {
      this.signal?.throwIfAborted();
      this.#provisional.clear();
      const lacking: typeof open = [];
      for (const [index, item] of open) {
        const misses = this.#misses;
        results[index] = compute(item);
        if (misses !== this.#misses) lacking.push([index, item]);
        if (performance.now() - this.#turnStart > TURN_MILLISECONDS) await this.#giveWay();
      }
      open = lacking;
    } while (await this.#readWanted());
    return results;
  }

  async #giveWay(): Promise<void> {
    await setImmediate();
    this.signal?.throwIfAborted();
    this.#turnStart = performance.now();
  }

  /** Returns whether anything was wanted. */
  async #readWanted(): Promise<boolean> {
    const { files, defining, mentioning } = this.#wanted;
    if (files.size + defining.size + mentioning.size === 0) return false;
    await Promise.all([
      this.#readKeys(defining, this.#defining, (keys) => this.reader.filesDefining(keys, this.signal)),
      this.#readKeys(mentioning, this.#mentioning, (keys) => this.reader.filesMentioning(keys, this.signal)),
      this.#readFiles(),
    ]);
    return true;
  }

  #want(keys: Set<string>, key: string): [] {
    keys.add(key);
    this.#misses++;
    return [];
  }

  async #readKeys(wanted: Set<string>, known: Map<string, readonly string[]>, read: GraphReader["filesDefining"]) {
    const keys = [...wanted];
    wanted.clear();
    const found = keys.length > 0 ? await read(keys) : undefined;
    for (const key of keys) known.set(key, found?.get(key) ?? []);
  }

  async #readFiles() {
    const wanted = [...this.#wanted.files];
    this.#wanted.files.clear();
    for (const paths of inBatches(wanted)) {
      const found = await this.reader.facts(paths, this.signal);
      for (const path of paths) {
        const facts = found.get(path);
        const language = facts && languageById(facts.language);
        this.#files.set(path, facts && language && new SourceFile(path, facts, language));
      }
      if (performance.now() - this.#turnStart > TURN_MILLISECONDS) await this.#giveWay();
    }
  }
}
