import type { FileFacts } from "../languages/facts.ts";

/** One snapshot of a repository, as the graph reads it. Keys or paths that have nothing may be left out of a map. */
export interface GraphReader {
  /** Return the same array until a file is added or removed: what is derived from it is cached by its identity. */
  paths(signal?: AbortSignal): Promise<readonly string[]>;
  /** For each key, the files whose `definedKeys` hold it. */
  filesDefining(keys: string[], signal?: AbortSignal): Promise<ReadonlyMap<string, readonly string[]>>;
  /** For each key, the files whose `mentionedKeys` hold it. */
  filesMentioning(keys: string[], signal?: AbortSignal): Promise<ReadonlyMap<string, readonly string[]>>;
  /** Return cached objects where possible: their lookup tables are cached by their identity. */
  facts(paths: string[], signal?: AbortSignal): Promise<ReadonlyMap<string, FileFacts>>;
}
