// How every search turns texts into vectors: its documents in the background, and its query while a caller waits.
import { setImmediate as nextTurn } from "node:timers/promises";
import { messageOf } from "@docent/common/errors";
import type { Embedder } from "./embedder/context.ts";

const TEXTS_PER_CALL = 32;
/** A slow embedding service costs a search this much at most. */
const QUERY_MS = 2000;
const MAX_QUERY_LENGTH = 2000;

/** Gives each item with its vector, in order. After each batch it awaits `giveWay`, and frees the thread for calls. */
export async function* embedEach<Item>(
  embedder: Embedder,
  items: readonly Item[],
  textOf: (item: Item) => string,
  signal?: AbortSignal,
  giveWay?: () => Promise<void>,
): AsyncGenerator<[Item, Float32Array]> {
  for (let start = 0; start < items.length; start += TEXTS_PER_CALL) {
    const batch = items.slice(start, start + TEXTS_PER_CALL);
    const vectors = await embedder.embed(batch.map(textOf), signal);
    for (const [index, item] of batch.entries()) {
      const vector = vectors[index];
      if (!vector) throw new Error(`${embedder.id} gave fewer vectors than texts`);
      yield [item, vector];
    }
    await giveWay?.();
    await nextTurn(undefined, { signal });
  }
}

/** Undefined if the embedder fails or is slow, and the search should go by words. Rejects only when `signal` aborts. */
export async function embedQuery(embedder: Embedder, query: string, signal?: AbortSignal) {
  const timeout = AbortSignal.timeout(QUERY_MS);
  const deadline = signal ? AbortSignal.any([signal, timeout]) : timeout;
  try {
    const [vector] = await embedder.embed([query.slice(0, MAX_QUERY_LENGTH)], deadline);
    return vector;
  } catch (error) {
    signal?.throwIfAborted();
    console.warn(`A query is searched by words alone, since embedding it failed: ${messageOf(error)}`);
    return undefined;
  }
}
