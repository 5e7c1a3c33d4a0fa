import { setTimeout as sleep } from "node:timers/promises";
import { docentPaths } from "@docent/common/paths";
import type { EmbeddingsConfig } from "@docent/common/settings/embeddings";
import { type Embedder, type Embeddings, openEmbeddings } from "@docent/retrieval/embeddings";
import { isCorruption } from "@docent/retrieval/sqlite";

const WAIT_FOR_VECTORS_MS = 1500;

let embeddings: Embeddings | undefined;

/** This worker's one embedder. There is none while its model is downloaded, or where it has no model. */
export async function readyEmbedder(config: EmbeddingsConfig): Promise<Embedder | undefined> {
  embeddings ??= openEmbeddings(config, docentPaths());
  return embeddings.status().state === "downloading" ? undefined : embeddings.settled();
}

/** Search never waits long for vectors. They go on being made, and until then it goes by words alone. */
export async function unlessLate<Result>(work: Promise<Result>): Promise<Result | undefined> {
  const waiting = new AbortController();
  try {
    return await Promise.race([work, sleep(WAIT_FOR_VECTORS_MS, undefined, { signal: waiting.signal })]);
  } catch (error) {
    if (isCorruption(error)) throw error;
    return undefined;
  } finally {
    waiting.abort();
  }
}
