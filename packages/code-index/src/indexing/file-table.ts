import { blobOf, ordinalOf } from "../store/chunk-ids.ts";
import { Scope } from "../store/scope.ts";
import type { StoredBlob } from "../store/store.ts";

/** A blob's place in a table. */
export interface Slot {
  /** Its place in `slots`. */
  index: number;
  blob: StoredBlob;
  /** The row of its first chunk. The others follow it. */
  firstRow: number;
  /** Every file that has had this blob in some view. */
  files: number[];
}

let tablesMade = 0;

/**
 * Numbers paths (files), blobs (slots) and chunks (rows) without gaps, so that a view and a query's scores are plain
 * arrays. The views that follow one another share a table. It only grows, so what is cached by number stays true.
 */
export class FileTable {
  readonly id = ++tablesMade;
  /** By file. */
  readonly paths: string[] = [];
  readonly slots: Slot[] = [];
  readonly slotOfRow: number[] = [];
  readonly #fileOfPath = new Map<string, number>();
  readonly #slotOfBlob = new Map<number, Slot>();
  #all = { scope: Scope.EMPTY, slots: 0 };

  fileOf(path: string): number | undefined {
    return this.#fileOfPath.get(path);
  }

  slotOf(blob: number): Slot | undefined {
    return this.#slotOfBlob.get(blob);
  }

  slotAt(row: number): Slot | undefined {
    return this.slots[this.slotOfRow[row] ?? -1];
  }

  rowOf(chunk: number): number | undefined {
    const slot = this.#slotOfBlob.get(blobOf(chunk));
    return slot && slot.firstRow + ordinalOf(chunk);
  }

  /** The blobs of this slot and all later ones. */
  scopeFrom(firstSlot: number): Scope {
    const later = (first: number) => Scope.of(this.slots.slice(first).map(({ blob }) => blob.id));
    if (firstSlot > 0) return later(firstSlot);
    this.#all = { scope: this.#all.scope.plus(later(this.#all.slots)), slots: this.slots.length };
    return this.#all.scope;
  }

  add(path: string, blob: StoredBlob): { file: number; slot: Slot } {
    const knownFile = this.#fileOfPath.get(path);
    const file = knownFile ?? this.paths.push(path) - 1;
    this.#fileOfPath.set(path, file);
    const slot = this.#slotOfBlob.get(blob.id);
    if (!slot) return { file, slot: this.#addSlot(blob, file) };
    if (knownFile === undefined || !slot.files.includes(file)) slot.files.push(file);
    return { file, slot };
  }

  #addSlot(blob: StoredBlob, file: number): Slot {
    const slot = { index: this.slots.length, blob, firstRow: this.slotOfRow.length, files: [file] };
    this.slots.push(slot);
    this.#slotOfBlob.set(blob.id, slot);
    for (let chunk = 0; chunk < blob.chunkCount; chunk++) this.slotOfRow.push(slot.index);
    return slot;
  }
}
