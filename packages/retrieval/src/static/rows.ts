import type { Tensor } from "./safetensors.ts";

export interface Tensors {
  embeddings: Tensor;
  /** A factor for each token. */
  weights: Tensor | undefined;
  /** The row of each token, where tokens share rows. */
  mapping: Tensor | undefined;
}

const CACHE_BYTES = 8 << 20;

/**
 * Sums tokens' vectors, reading each from disk on first use. The cache has a fixed size, and the system gives it
 * memory only as it fills.
 */
export class Rows {
  readonly #tensors: Tensors;
  readonly #dimensions: number;
  readonly #cache: Float32Array;
  /** For each token, its slot in the cache plus one, or zero. */
  readonly #slots: Int32Array;
  /** For each slot, its token, or -1. */
  readonly #owners: Int32Array;
  readonly #recentlyUsed: Uint8Array;
  readonly #counts: Uint32Array;
  readonly #number = new Float32Array(1);
  #hand = 0;

  constructor(tensors: Tensors, tokens: number, dimensions: number, cacheBytes = CACHE_BYTES) {
    const capacity = Math.max(1, Math.min(tokens, Math.floor(cacheBytes / 4 / dimensions)));
    this.#tensors = tensors;
    this.#dimensions = dimensions;
    this.#cache = new Float32Array(capacity * dimensions);
    this.#slots = new Int32Array(tokens);
    this.#owners = new Int32Array(capacity).fill(-1);
    this.#recentlyUsed = new Uint8Array(capacity);
    this.#counts = new Uint32Array(tokens);
  }

  sum(tokens: readonly number[]): Float32Array {
    const counts = this.#counts;
    const cache = this.#cache;
    const sum = new Float32Array(this.#dimensions);
    // Code repeats its tokens, so each is added once, times its count.
    for (const token of tokens) counts[token] = (counts[token] ?? 0) + 1;
    for (const token of tokens) {
      const count = counts[token] ?? 0;
      if (count === 0) continue;
      counts[token] = 0;
      const start = this.#slotOf(token) * sum.length;
      for (let i = 0; i < sum.length; i++) sum[i] = (sum[i] ?? 0) + count * (cache[start + i] ?? 0);
    }
    return sum;
  }

  #slotOf(token: number): number {
    const slot = (this.#slots[token] ?? 0) - 1;
    if (slot < 0) return this.#load(token);
    this.#recentlyUsed[slot] = 1;
    return slot;
  }

  #load(token: number): number {
    // Clock eviction: a row that was used since the hand last passed gets another round.
    for (; this.#recentlyUsed[this.#hand]; this.#hand = (this.#hand + 1) % this.#owners.length) {
      this.#recentlyUsed[this.#hand] = 0;
    }
    const slot = this.#hand;
    this.#hand = (slot + 1) % this.#owners.length;
    const evicted = this.#owners[slot] ?? -1;
    if (evicted >= 0) this.#slots[evicted] = 0;

    const { embeddings, weights, mapping } = this.#tensors;
    const row = this.#cache.subarray(slot * this.#dimensions, (slot + 1) * this.#dimensions);
    embeddings.readRow(mapping ? this.#numberAt(mapping, token) : token, row);
    if (weights) {
      const weight = this.#numberAt(weights, token);
      for (let i = 0; i < row.length; i++) row[i] = (row[i] ?? 0) * weight;
    }
    this.#owners[slot] = token;
    this.#slots[token] = slot + 1;
    return slot;
  }

  #numberAt(tensor: Tensor, token: number): number {
    tensor.readRow(token, this.#number);
    return this.#number[0] ?? 0;
  }
}
