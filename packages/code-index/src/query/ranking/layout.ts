import type { View } from "../../indexing/view.ts";
import { blobOf, ordinalOf } from "../../store/chunk-ids.ts";

export interface Slot {
  /** Its place in `slots`. */
  index: number;
  blob: number;
  paths: string[];
  firstRow: number;
  rows: number;
}

const layouts = new WeakMap<View, Layout>();

/** Numbers a view's blobs (slots) and chunks (rows) without gaps, so that a query adds up scores in plain arrays. */
export class Layout {
  readonly slots: Slot[] = [];
  readonly slotOfRow: Int32Array;
  readonly #slotOfBlob = new Map<number, Slot>();

  static of(view: View): Layout {
    const layout = layouts.get(view) ?? new Layout(view);
    layouts.set(view, layout);
    return layout;
  }

  private constructor(view: View) {
    this.slotOfRow = new Int32Array(view.chunkCount);
    let firstRow = 0;
    for (const [blob, paths] of view.pathsOfBlob) {
      const slot = {
        index: this.slots.length,
        blob,
        paths,
        firstRow,
        rows: view.files.get(paths[0] ?? "")?.chunkCount ?? 0,
      };
      this.slots.push(slot);
      this.#slotOfBlob.set(blob, slot);
      this.slotOfRow.fill(slot.index, firstRow, firstRow + slot.rows);
      firstRow += slot.rows;
    }
  }

  slotOf(blob: number): Slot | undefined {
    return this.#slotOfBlob.get(blob);
  }

  /** The rows of those chunks that are in the view. */
  rowsOf(chunks: Iterable<number>): number[] {
    const rows: number[] = [];
    for (const id of chunks) {
      const slot = this.#slotOfBlob.get(blobOf(id));
      if (slot) rows.push(slot.firstRow + ordinalOf(id));
    }
    return rows;
  }
}
