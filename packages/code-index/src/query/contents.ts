import { DocentError } from "@docent/common/errors";
import { LRUCache } from "lru-cache";
import type { View } from "../indexing/view.ts";
import type { FileFacts } from "../languages/facts.ts";
import { chunkIdsOf } from "../store/chunk-ids.ts";

/** By blob key, so these serve every branch and repository. Sizes are in characters. */
const factsCache = new LRUCache<string, FileFacts>({ maxSize: 24_000_000 });
const linesCache = new LRUCache<string, string[]>({ maxSize: 8_000_000 });

export async function readFacts(paths: string[], view: View, signal: AbortSignal): Promise<Map<string, FileFacts>> {
  const found = new Map<string, FileFacts>();
  const wanted = new Map<number, { key: string; copies: string[] }>();
  for (const path of paths) {
    const blob = view.files.get(path);
    if (!blob) continue;
    const cached = factsCache.get(blob.key);
    if (cached) found.set(path, cached);
    else if (wanted.has(blob.id)) wanted.get(blob.id)?.copies.push(path);
    else wanted.set(blob.id, { key: blob.key, copies: [path] });
  }
  if (wanted.size === 0) return found;
  const stored = await view.reader.facts([...wanted.keys()], signal);
  for (const [id, { key, copies }] of wanted) {
    const json = stored.get(id);
    if (json === undefined) throw lostContent(copies[0]);
    const facts: FileFacts = JSON.parse(json);
    factsCache.set(key, facts, { size: json.length });
    for (const path of copies) found.set(path, facts);
  }
  return found;
}

/** A file's lines as they were indexed. */
export async function readLines(path: string, view: View, signal: AbortSignal): Promise<string[]> {
  const blob = view.files.get(path);
  if (!blob || blob.chunkCount === 0) return [];
  const cached = linesCache.get(blob.key);
  if (cached) return cached;
  const chunks = (await view.reader.chunks(chunkIdsOf(blob), signal)).sort((a, b) => a.id - b.id);
  if (chunks.length < blob.chunkCount) throw lostContent(path);
  const text = chunks.map(({ content }) => content).join("\n");
  const lines = text.split("\n");
  linesCache.set(blob.key, lines, { size: text.length + 1 });
  return lines;
}

/** To go on without it would be to answer as if the file were empty. */
function lostContent(path = ""): DocentError {
  const fix = "Ask again. If that fails too, run `docent stop`, and the index is checked at the next start.";
  return new DocentError("STORE_UNAVAILABLE", `the index no longer holds ${path}.`, { fix });
}
