import type { Slot } from "../../indexing/file-table.ts";
import type { View } from "../../indexing/view.ts";
import { chunkId } from "../../store/chunk-ids.ts";
import { FILE_BM25 } from "./weights.ts";

export interface WeightedRows {
  rows: Int32Array;
  weight: number;
}

/** One query's scores for the chunks and blobs of a view. */
export class Scores {
  /** By row: BM25 as a share of the most that the query can score, and whatever else was added. */
  readonly #chunks: Float32Array;
  /** By slot: BM25 with each blob as one document. */
  readonly blobs: Float32Array;
  /** By slot: the score of its best chunk. */
  readonly peaks: Float32Array;
  readonly #view: View;
  /** For each row, the last group that scored there. */
  readonly #scoredBy: Uint8Array;
  readonly #counts: Float32Array;
  #group = 0;

  constructor(view: View) {
    const { slots, slotOfRow } = view.table;
    this.#view = view;
    this.#chunks = new Float32Array(slotOfRow.length);
    this.#scoredBy = new Uint8Array(slotOfRow.length);
    this.blobs = new Float32Array(slots.length);
    this.peaks = new Float32Array(slots.length);
    this.#counts = new Float32Array(slots.length);
  }

  addToChunk(row: number, score: number): void {
    const slot = this.#view.table.slotOfRow[row] ?? 0;
    const sum = (this.#chunks[row] ?? 0) + score;
    this.#chunks[row] = sum;
    if (sum > (this.peaks[slot] ?? 0)) this.peaks[slot] = sum;
  }

  /** A chunk scores once for a group of terms that stand for one word, with its greatest weight. */
  addGroup(lists: WeightedRows[], share: number): void {
    const { slots, slotOfRow } = this.#view.table;
    const group = ++this.#group;
    const counts = this.#counts;
    const touched: number[] = [];
    for (const { rows, weight } of lists.sort((a, b) => b.weight - a.weight)) {
      // The weight is a saturated count, and this undoes that.
      const count = weight / (1 - weight);
      for (let at = 0; at < rows.length; at++) {
        const row = rows[at] ?? 0;
        if (this.#scoredBy[row] === group) continue;
        this.#scoredBy[row] = group;
        this.addToChunk(row, share * weight);
        const slot = slotOfRow[row] ?? 0;
        if (counts[slot] === 0) touched.push(slot);
        counts[slot] = (counts[slot] ?? 0) + count;
      }
    }
    const usualRows = this.#view.chunkCount / this.#view.scope.size;
    for (const slot of touched) {
      const count = counts[slot] ?? 0;
      const length = (slots[slot]?.blob.chunkCount ?? 0) / usualRows;
      const saturated = count / (count + FILE_BM25.k1 * (1 - FILE_BM25.b + FILE_BM25.b * length));
      this.blobs[slot] = (this.blobs[slot] ?? 0) + share * saturated;
      counts[slot] = 0;
    }
  }

  /** The sum of the scores of a blob's second and third best chunks. */
  runnersUp({ firstRow, blob }: Slot): number {
    let first = 0;
    let second = 0;
    let third = 0;
    for (let row = firstRow; row < firstRow + blob.chunkCount; row++) {
      const score = this.#chunks[row] ?? 0;
      if (score <= third) continue;
      third = Math.min(score, second);
      second = Math.max(second, Math.min(score, first));
      first = Math.max(first, score);
    }
    return second + third;
  }

  /** A file that matches by its path alone is shown from its start. */
  bestChunks({ blob, firstRow }: Slot, limit: number): { id: number; score: number }[] {
    const own = this.#chunks.subarray(firstRow, firstRow + blob.chunkCount);
    return Array.from(own, (score, ordinal) => ({ id: chunkId(blob.id, ordinal), score }))
      .sort((a, b) => b.score - a.score)
      .filter(({ score }, place) => place === 0 || score > 0)
      .slice(0, limit);
  }
}
