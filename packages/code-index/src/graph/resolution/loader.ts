import { PathIndex } from "../../languages/path-index.ts";
import { languageById } from "../../languages/registry.ts";
import { nearestFirst } from "../nearness.ts";
import type { GraphReader } from "../reader.ts";
import { SourceFile } from "./source-file.ts";
import type { Value } from "./values.ts";

const MAX_ROUNDS = 40;
const MAX_NESTING = 80;
/** How many files are read for one name while it is being resolved. */
const MAX_CANDIDATES = 12;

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

  private constructor(
    readonly reader: GraphReader,
    readonly paths: PathIndex,
    readonly maxFiles: number,
    readonly signal: AbortSignal | undefined,
  ) {}

  static async open(reader: GraphReader, maxFiles: number, signal?: AbortSignal): Promise<Loader> {
    const paths = await reader.paths(signal);
    const index = pathIndexes.get(paths) ?? new PathIndex(paths);
    pathIndexes.set(paths, index);
    return new Loader(reader, index, maxFiles, signal);
  }

  /** Grows whenever an answer was given without something that it needed. */
  get misses(): number {
    return this.#misses;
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

  /** The nearest files of the same family of languages that define a key. */
  definingNear(key: string, near: SourceFile): SourceFile[] {
    const all = this.defining(key);
    const paths = all.length > 1 ? nearestFirst(all, near.path).slice(0, MAX_CANDIDATES) : all;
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
    const wanted = this.#wanted;
    for (let round = 1; ; round++) {
      this.signal?.throwIfAborted();
      this.#provisional.clear();
      const result = compute();
      if (round === MAX_ROUNDS || wanted.files.size + wanted.defining.size + wanted.mentioning.size === 0)
        return result;
      await Promise.all([
        this.#readKeys(wanted.defining, this.#defining, (keys) => this.reader.filesDefining(keys, this.signal)),
        this.#readKeys(wanted.mentioning, this.#mentioning, (keys) => this.reader.filesMentioning(keys, this.signal)),
        this.#readFiles(),
      ]);
    }
  }

  /** Like `settle` for each item, but an item that lacked nothing is not computed again. */
  async settleEach<T, R>(items: T[], compute: (item: T) => R): Promise<R[]> {
    const results: R[] = [];
    let open = [...items.entries()];
    await this.settle(() => {
      open = open.filter(([index, item]) => {
        const misses = this.#misses;
        results[index] = compute(item);
        return misses !== this.#misses;
      });
    });
    return results;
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
    const paths = [...this.#wanted.files];
    this.#wanted.files.clear();
    const found = paths.length > 0 ? await this.reader.facts(paths, this.signal) : undefined;
    for (const path of paths) {
      const facts = found?.get(path);
      const language = facts && languageById(facts.language);
      this.#files.set(path, facts && language && new SourceFile(path, facts, language));
    }
  }
}
