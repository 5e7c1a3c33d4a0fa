import type { Tensor } from "./safetensors.ts";

export interface Tensors {
  embeddings: Tensor;
  /** A factor for each token. */
  weights: Tensor | undefined;
  /** The row of each token, where tokens share rows. */
  mapping: Tensor | undefined;
}

interface Term {
  start: number;
  count: number;
}

const NO_TERM: Term = { start: 0, count: 0 };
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
    const sum = new Float32Array(this.#dimensions);
    const terms: Term[] = [];
    // Code repeats its tokens, so each is added once, times its count.
    for (const token of tokens) counts[token] = (counts[token] ?? 0) + 1;
    for (const token of tokens) {
      const count = counts[token] ?? 0;
      if (count === 0) continue;
      counts[token] = 0;
      let slot = (this.#slots[token] ?? 0) - 1;
      if (slot >= 0) this.#recentlyUsed[slot] = 1;
      else {
        // Loading may evict a row that is still to be added.
        addRows(sum, this.#cache, terms.splice(0));
        slot = this.#load(token);
      }
      terms.push({ start: slot * sum.length, count });
    }
    addRows(sum, this.#cache, terms);
    return sum;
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

/** Four rows at a time, since storing the sum costs more than adding to it. */
function addRows(sum: Float32Array, rows: Float32Array, terms: Term[]): void {
  for (let next = 0; next < terms.length; next += 4) {
    const { start: a, count: timesA } = terms[next] ?? NO_TERM;
    const { start: b, count: timesB } = terms[next + 1] ?? NO_TERM;
    const { start: c, count: timesC } = terms[next + 2] ?? NO_TERM;
    const { start: d, count: timesD } = terms[next + 3] ?? NO_TERM;
    for (let i = 0; i < sum.length; i++) {
      const first = timesA * (rows[a + i] ?? 0) + timesB * (rows[b + i] ?? 0);
      sum[i] = (sum[i] ?? 0) + first + timesC * (rows[c + i] ?? 0) + timesD * (rows[d + i] ?? 0);
    }
  }
}
