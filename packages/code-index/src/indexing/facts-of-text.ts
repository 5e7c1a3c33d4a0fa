import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { FileFacts } from "../languages/facts.ts";
import { languageById, languageOf } from "../languages/registry.ts";
import type { Analyser } from "./analyse.ts";
import { blobKey } from "./ingest.ts";

/** Sizes are in characters. */
const cache = new LRUCache<string, FileFacts>({ maxSize: 4_000_000 });

/** The facts of a text that no view needs to hold, such as an earlier version of a file. */
export async function factsOfText(
  path: string,
  text: string,
  analyse: Analyser,
  signal: AbortSignal,
): Promise<FileFacts> {
  const language = languageOf(path);
  const none = {
    language,
    symbols: [],
    references: [],
    names: [],
    receivers: [],
    imports: [],
    exports: [],
    chunks: [],
  };
  if (text === "" || !languageById(language)) return none;
  const key = blobKey(createHash("sha1").update(text).digest("hex"), path);
  const cached = cache.get(key);
  if (cached) return cached;
  const blob = await analyse({ key, language, bytes: new TextEncoder().encode(text) }, signal, key);
  const facts: FileFacts = JSON.parse(blob.facts) ?? none;
  cache.set(key, facts, { size: blob.facts.length });
  return facts;
}
