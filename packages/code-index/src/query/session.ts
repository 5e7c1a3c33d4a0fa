import { LRUCache } from "lru-cache";
import { type Graph, type GraphReader, openGraph } from "../graph/graph.ts";
import { definesKey, mentionsKey } from "../indexing/keys.ts";
import type { View } from "../indexing/view.ts";
import type { FileFacts } from "../languages/facts.ts";
import { blobOf, chunkIdsOf } from "../store/chunk-ids.ts";

/** By blob key, so these serve every branch and repository. Sizes are in characters. */
const factsCache = new LRUCache<string, FileFacts>({ maxSize: 24_000_000 });
const linesCache = new LRUCache<string, string[]>({ maxSize: 8_000_000 });
const filesCaches = new WeakMap<View, LRUCache<string, string[]>>();

const MAX_CACHED_PATHS = 500_000;
const MAX_FILES_PER_NAME = 50_000;

/** One query's access to one view. */
export class Session {
  readonly view: View;
  readonly signal: AbortSignal;
  readonly graph: Graph;

  constructor(view: View, signal: AbortSignal) {
    this.view = view;
    this.signal = signal;
    this.graph = openGraph(this.#reader());
  }

  /** A graph that sees into some files alone, and so finds only the links among them. */
  graphAmong(isSeen: (path: string) => boolean): Graph {
    const reader = this.#reader();
    const among = (paths: readonly string[]) => paths.filter(isSeen);
    return openGraph({
      ...reader,
      facts: (paths) => reader.facts(among(paths)),
      filesMentioning: async (keys) =>
        new Map([...(await reader.filesMentioning(keys))].map(([key, paths]) => [key, among(paths)])),
    });
  }

  async facts(paths: string[]): Promise<Map<string, FileFacts>> {
    const found = new Map<string, FileFacts>();
    const wanted = new Map<number, { key: string; paths: string[] }>();
    for (const path of paths) {
      const blob = this.view.files.get(path);
      const cached = blob && factsCache.get(blob.key);
      if (cached) found.set(path, cached);
      else if (blob) wanted.set(blob.id, { key: blob.key, paths: [...(wanted.get(blob.id)?.paths ?? []), path] });
    }
    if (wanted.size === 0) return found;
    for (const [id, json] of await this.view.reader.facts([...wanted.keys()], this.signal)) {
      const { key = "", paths: copies = [] } = wanted.get(id) ?? {};
      const facts: FileFacts = JSON.parse(json);
      factsCache.set(key, facts, { size: json.length });
      for (const path of copies) found.set(path, facts);
    }
    return found;
  }

  /** A file's lines as they were indexed. */
  async lines(path: string): Promise<string[]> {
    const blob = this.view.files.get(path);
    if (!blob || blob.chunkCount === 0) return [];
    const cached = linesCache.get(blob.key);
    if (cached) return cached;
    const chunks = (await this.view.reader.chunks(chunkIdsOf(blob), this.signal)).sort((a, b) => a.id - b.id);
    const text = chunks.map(({ content }) => content).join("\n");
    const lines = text.split("\n");
    if (chunks.length === blob.chunkCount) linesCache.set(blob.key, lines, { size: text.length + 1 });
    return lines;
  }

  pathsOfChunk(id: number): string[] {
    return this.view.pathsOfBlob.get(blobOf(id)) ?? [];
  }

  #reader(): GraphReader {
    return {
      paths: async () => this.view.paths,
      filesDefining: (keys) => this.#filesUnder(keys, definesKey),
      filesMentioning: (keys) => this.#filesUnder(keys, mentionsKey),
      facts: (paths) => this.facts(paths),
    };
  }

  async #filesUnder(names: string[], keyOf: (name: string) => string): Promise<Map<string, string[]>> {
    const cache = filesCaches.get(this.view) ?? new LRUCache({ maxSize: MAX_CACHED_PATHS });
    filesCaches.set(this.view, cache);
    const found = new Map(names.map((name) => [name, cache.get(keyOf(name)) ?? []]));
    const unknown = names.filter((name) => !cache.has(keyOf(name)));
    if (unknown.length === 0) return found;
    const postings = await this.view.reader.postings(unknown.map(keyOf), MAX_FILES_PER_NAME, this.signal);
    for (const name of unknown) {
      const paths = (postings.get(keyOf(name)) ?? []).flatMap((id) => this.pathsOfChunk(id)).sort();
      cache.set(keyOf(name), paths, { size: paths.length + 10 });
      found.set(name, paths);
    }
    return found;
  }
}
