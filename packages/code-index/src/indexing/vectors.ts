import { setTimeout as sleep } from "node:timers/promises";
import type { Embedder } from "@docent/retrieval/embeddings";
import { embedEach } from "@docent/retrieval/pipeline";
import { blobOf, chunkIdsOf } from "../store/chunk-ids.ts";
import type { Scope } from "../store/scope.ts";
import type { RepositoryStore, StoredBlob, StoredChunk } from "../store/store.ts";
import { outlineOf } from "./outline.ts";

const CHUNKS_PER_WRITE = 256;
const MAX_CHARACTERS = 2400;
const CLAIM_RETRY_MS = 1000;

export interface Filling {
  store: RepositoryStore;
  embedder: Embedder;
  /** In chunks. */
  onProgress(done: number, total: number): void;
  giveWay(): Promise<void>;
}

const chunksIn = (blobs: StoredBlob[]) => blobs.reduce((sum, { chunkCount }) => sum + chunkCount, 0);

/** Gives a vector to every chunk in scope that lacks one. What is done stays done if it fails or is stopped. */
export async function fillVectors(scope: Scope, filling: Filling, signal: AbortSignal): Promise<void> {
  const { store, embedder, onProgress } = filling;
  for (let total = 0; ; await sleep(CLAIM_RETRY_MS, undefined, { signal })) {
    const missing = chunksIn(await store.blobsWithoutVectors(embedder.id, scope, signal));
    if (missing === 0) break;
    total = Math.max(total, missing);
    onProgress(total - missing, total);
    // Of several instances, one embeds. No branch's name holds a space.
    const claim = await store.claim(`vectors ${embedder.id}`, signal);
    if (!claim) continue;
    await embedMissing(scope, filling, AbortSignal.any([signal, claim.lost])).finally(claim.release);
    break;
  }
  onProgress(0, 0);
  await store.indexVectors?.(embedder.id, signal);
}

async function embedMissing(scope: Scope, filling: Filling, signal: AbortSignal): Promise<void> {
  const { store, embedder, onProgress, giveWay } = filling;
  const blobs = await store.blobsWithoutVectors(embedder.id, scope, signal);
  const total = chunksIn(blobs);
  let done = 0;
  while (blobs.length > 0) {
    onProgress(done, total);
    const chunks = (await store.chunks(takeBatch(blobs), signal)).sort((a, b) => a.id - b.id);
    const vectors = new Map<number, Float32Array[]>(chunks.map(({ id }) => [blobOf(id), []]));
    for await (const [chunk, vector] of embedEach(embedder, chunks, textToEmbed, signal, giveWay)) {
      vectors.get(blobOf(chunk.id))?.push(vector);
    }
    await store.addVectors(embedder.id, vectors, signal);
    done += chunks.length;
  }
}

function takeBatch(blobs: StoredBlob[]): number[] {
  const ids: number[] = [];
  while (ids.length < CHUNKS_PER_WRITE) {
    const blob = blobs.pop();
    if (!blob) break;
    ids.push(...chunkIdsOf(blob));
  }
  return ids;
}

function textToEmbed(chunk: StoredChunk): string {
  const { context } = outlineOf(chunk);
  return `${context ? `${context}\n` : ""}${chunk.content}`.slice(0, MAX_CHARACTERS);
}
