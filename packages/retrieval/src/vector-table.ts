/** This many are compared exactly, after a first pass over the signs alone. */
const SHORTLIST = 1500;

/** Each vector is scaled to fill a signed byte; its direction is all that counts. */
export function quantize(vectors: Float32Array[]): Uint8Array {
  const width = vectors[0]?.length ?? 0;
  const codes = new Int8Array(vectors.length * width);
  for (const [row, vector] of vectors.entries()) {
    const scale = 127 / vector.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-9);
    for (let i = 0; i < width; i++) codes[row * width + i] = Math.round((vector[i] ?? 0) * scale);
  }
  return new Uint8Array(codes.buffer);
}

function bitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

interface Block {
  group: number;
  firstRow: number;
  rows: number;
  codes: Int8Array;
}

export interface VectorQuery {
  vector: Float32Array;
  /** The groups to search, by default all. */
  within?: { has(group: number): boolean };
  limit: number;
}

export interface VectorHit {
  group: number;
  /** The vector's place in its group. */
  row: number;
  score: number;
}

/** The vectors of one model, in numbered groups such as the chunks of one file. */
export class VectorTable {
  readonly #width: number;
  readonly #words: number;
  readonly #blocks: Block[] = [];
  #signs = new Int32Array(0);
  #rows = 0;

  constructor(width: number) {
    this.#width = width;
    this.#words = Math.ceil(width / 32);
  }

  add(group: number, bytes: Uint8Array): void {
    const codes = new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    const rows = Math.floor(codes.length / this.#width);
    this.#blocks.push({ group, firstRow: this.#rows, rows, codes });
    const needed = (this.#rows + rows) * this.#words;
    if (needed > this.#signs.length) {
      const larger = new Int32Array(needed * 2);
      larger.set(this.#signs);
      this.#signs = larger;
    }
    for (let row = 0; row < rows; row++) {
      this.#writeSigns(codes.subarray(row * this.#width), this.#signs, this.#rows++ * this.#words);
    }
  }

  nearest({ vector, within, limit }: VectorQuery): VectorHit[] {
    const blocks = this.#blocks.filter(({ group }) => within?.has(group) ?? true);
    const { distances, cutoff } = this.#compareSigns(vector, blocks, Math.max(SHORTLIST, limit));
    const hits: VectorHit[] = [];
    for (const { group, firstRow, rows, codes } of blocks) {
      for (let row = 0; row < rows; row++) {
        if ((distances[firstRow + row] ?? 0) > cutoff) continue;
        hits.push({ group, row, score: cosine(vector, codes, row * this.#width) });
      }
    }
    return hits.sort((a, b) => b.score - a.score).slice(0, limit);
  }

  /** How many signs differ in each row, and the distance within which `wanted` rows lie. */
  #compareSigns(vector: Float32Array, blocks: Block[], wanted: number) {
    const words = this.#words;
    const signs = this.#signs;
    const query = new Int32Array(words);
    this.#writeSigns(vector, query, 0);
    const distances = new Uint16Array(this.#rows);
    const counts = new Uint32Array(this.#width + 1);
    for (const { firstRow, rows } of blocks) {
      for (let row = firstRow; row < firstRow + rows; row++) {
        let distance = 0;
        for (let word = 0; word < words; word++) {
          distance += bitCount((query[word] ?? 0) ^ (signs[row * words + word] ?? 0));
        }
        distances[row] = distance;
        counts[distance] = (counts[distance] ?? 0) + 1;
      }
    }
    let cutoff = 0;
    let seen = counts[0] ?? 0;
    while (seen < wanted && cutoff < this.#width) {
      cutoff++;
      seen += counts[cutoff] ?? 0;
    }
    return { distances, cutoff };
  }

  #writeSigns(values: ArrayLike<number>, target: Int32Array, offset: number): void {
    for (let word = 0; word < this.#words; word++) {
      let bits = 0;
      const end = Math.min(this.#width, (word + 1) * 32);
      for (let i = word * 32; i < end; i++) bits = (bits << 1) | Number((values[i] ?? 0) > 0);
      target[offset + word] = bits;
    }
  }
}

function cosine(unit: Float32Array, codes: Int8Array, offset: number): number {
  let product = 0;
  let squares = 0;
  for (let i = 0; i < unit.length; i++) {
    const code = codes[offset + i] ?? 0;
    product += (unit[i] ?? 0) * code;
    squares += code * code;
  }
  return squares > 0 ? product / Math.sqrt(squares) : 0;
}
