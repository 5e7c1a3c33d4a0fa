import type { Tensor } from "./safetensors.ts";

export interface Tensors {
  embeddings: Tensor;
  /** A factor for each token. */
  weights: Tensor | undefined;
  /** The row of each token, where tokens share rows. */
  mapping: Tensor | undefined;
}

/** Holds every row of a model of 16 million numbers, such as the default one. */
const CACHE_BYTES = 64 << 20;

/** Sums tokens' vectors. Each is read from disk on first use, since most texts need a small part of the model. */
export class Rows {
  readonly #cache = new Map<number, Float32Array>();

  constructor(
    private readonly tensors: Tensors,
    private readonly dimensions: number,
    private readonly cacheBytes = CACHE_BYTES,
  ) {}

  sum(tokens: readonly number[]): Float32Array {
    // Code repeats its tokens, so each is added once, times its count.
    const counts = new Map<number, number>();
    for (const token of tokens) counts.set(token, (counts.get(token) ?? 0) + 1);
    const sum = new Float32Array(this.dimensions);
    for (const [token, count] of counts) {
      const row = this.#cache.get(token) ?? this.#read(token);
      for (let i = 0; i < sum.length; i++) sum[i] = (sum[i] ?? 0) + count * (row[i] ?? 0);
    }
    return sum;
  }

  #read(token: number): Float32Array {
    const { embeddings, weights, mapping } = this.tensors;
    const row = new Float32Array(this.dimensions);
    embeddings.readRow(mapping ? numberAt(mapping, token) : token, row);
    if (weights) {
      const weight = numberAt(weights, token);
      for (let i = 0; i < row.length; i++) row[i] = (row[i] ?? 0) * weight;
    }
    if (this.#cache.size * row.byteLength >= this.cacheBytes) this.#cache.clear();
    this.#cache.set(token, row);
    return row;
  }
}

function numberAt(tensor: Tensor, token: number): number {
  const number = new Float32Array(1);
  tensor.readRow(token, number);
  return number[0] ?? 0;
}
