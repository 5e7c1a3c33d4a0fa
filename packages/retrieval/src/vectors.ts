export interface Neighbour {
  /** The row of the matrix. */
  index: number;
  score: number;
}

/** The dot product of `a` with as many numbers of `b`, from `offset` on. For unit vectors it is their cosine. */
export function dot(a: Float32Array, b: Float32Array, offset = 0): number {
  // Four sums that do not wait for each other keep the processor's pipeline full.
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let i = 0;
  for (let j = offset; i + 3 < a.length; i += 4, j += 4) {
    first += (a[i] ?? 0) * (b[j] ?? 0);
    second += (a[i + 1] ?? 0) * (b[j + 1] ?? 0);
    third += (a[i + 2] ?? 0) * (b[j + 2] ?? 0);
    fourth += (a[i + 3] ?? 0) * (b[j + 3] ?? 0);
  }
  for (; i < a.length; i++) first += (a[i] ?? 0) * (b[offset + i] ?? 0);
  return first + second + third + fourth;
}

/** Scales a vector to length one, in place. A zero vector stays zero. */
export function normalize(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector));
  if (length > 0) for (let i = 0; i < vector.length; i++) vector[i] = (vector[i] ?? 0) / length;
  return vector;
}

/** The `k` rows of `matrix` (vectors of the query's length, end to end) nearest to the query, best first. */
export function topK(
  query: Float32Array,
  matrix: Float32Array,
  k: number,
  accepts?: (index: number) => boolean,
): Neighbour[] {
  if (k < 1 || query.length === 0) return [];
  const best: Neighbour[] = [];
  let floor = Number.NEGATIVE_INFINITY;
  const trim = () => best.sort((a, b) => b.score - a.score).splice(k);
  for (let index = 0, rows = Math.floor(matrix.length / query.length); index < rows; index++) {
    if (accepts && !accepts(index)) continue;
    const score = dot(query, matrix, index * query.length);
    if (score > floor && best.push({ index, score }) >= 2 * k) {
      trim();
      floor = best.at(-1)?.score ?? floor;
    }
  }
  trim();
  return best;
}

/** A view of the vector's bytes, to store. */
export function toBlob(vector: Float32Array): Buffer {
  return Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength);
}

/** The vector in a stored blob. It shares the blob's memory where alignment allows. */
export function fromBlob(blob: Uint8Array | ArrayBuffer): Float32Array {
  if (!ArrayBuffer.isView(blob)) return new Float32Array(blob);
  const aligned = blob.byteOffset % 4 === 0 ? blob : new Uint8Array(blob);
  return new Float32Array(aligned.buffer, aligned.byteOffset, aligned.byteLength / 4);
}
