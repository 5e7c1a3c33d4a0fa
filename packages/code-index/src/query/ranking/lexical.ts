import { nameKey, termKey, WEIGHTS } from "../../indexing/keys.ts";
import type { Session } from "../session.ts";
import { Layout } from "./layout.ts";
import { EVIDENCE } from "./weights.ts";
import type { Wording } from "./wording.ts";

/** Of a common term, only this many chunks are read at each weight, which bounds a query's work. */
const POSTINGS_PER_KEY = 1000;
const CHUNKS_PER_NAME = 200;
const FILE_K1 = 2;
const FILE_B = 0.5;

export interface Lexical {
  /** Each group's share of the query, by its rarity. They sum to 1. */
  shares: number[];
  /** Each term's worth beside the best of its group. */
  worth: number[];
  /** By row: BM25 as a share of the most that the query can score, and more for defining a symbol that it names. */
  chunks: Float32Array;
  /** By slot: BM25 with each blob as one document. */
  blobs: Float32Array;
}

export async function matchTerms(wording: Wording, { view, signal }: Session): Promise<Lexical> {
  const keys = wording.terms.flatMap(({ term }) => WEIGHTS.map((_, step) => termKey(term, step)));
  const names = [...wording.names];
  const [postings, definitions] = await Promise.all([
    view.reader.postings([...new Set(keys)], POSTINGS_PER_KEY, signal),
    view.reader.postings(
      names.map(([name]) => nameKey(name)),
      CHUNKS_PER_NAME,
      signal,
    ),
  ]);
  const layout = Layout.of(view);

  const lists = wording.terms.map(({ term }) => WEIGHTS.map((_, step) => postings.get(termKey(term, step)) ?? []));
  const visible = lists.map((steps) => steps.map((ids) => layout.rowsOf(ids)));
  const rarity = visible.map((steps, at) => {
    const cut = lists[at]?.filter((ids) => ids.length >= POSTINGS_PER_KEY).length ?? 0;
    // A list that was cut is taken to be as long again.
    const holders = steps.reduce((sum, ids) => sum + ids.length, cut * POSTINGS_PER_KEY);
    return holders === 0 ? 0 : Math.log(1 + (Math.max(0, view.chunkCount - holders) + 0.5) / (holders + 0.5));
  });
  const { shares, worth } = weigh(wording, rarity);

  const totals = new Totals(layout);
  for (const [group, share] of shares.entries()) {
    const weighted = visible.flatMap((steps, at) =>
      wording.terms[at]?.group === group
        ? steps.map((rows, step) => ({ rows, weight: (WEIGHTS[step] ?? 0) * (worth[at] ?? 0) }))
        : [],
    );
    if (share > 0) totals.addGroup(weighted, share);
  }
  const { chunks, blobs } = totals;
  for (const [name, sureness] of names) {
    const rows = layout.rowsOf(definitions.get(nameKey(name)) ?? []);
    const files = new Set(rows.map((row) => layout.slotOfRow[row])).size;
    for (const row of rows) chunks[row] = (chunks[row] ?? 0) + (EVIDENCE.definition * sureness) / Math.sqrt(files);
  }
  return { shares, worth, chunks, blobs };
}

class Totals {
  readonly chunks: Float32Array;
  readonly blobs: Float32Array;
  readonly #layout: Layout;
  /** For each row, the last group that scored there. */
  readonly #scoredBy: Uint8Array;
  #group = 0;

  constructor(layout: Layout) {
    this.#layout = layout;
    this.chunks = new Float32Array(layout.slotOfRow.length);
    this.blobs = new Float32Array(layout.slots.length);
    this.#scoredBy = new Uint8Array(layout.slotOfRow.length);
  }

  /** A chunk scores once for a group, with its greatest weight. */
  addGroup(lists: { rows: number[]; weight: number }[], share: number): void {
    const { slots, slotOfRow } = this.#layout;
    const group = ++this.#group;
    const counts = new Float32Array(slots.length);
    for (const { rows, weight } of lists.sort((a, b) => b.weight - a.weight)) {
      // The weight is a saturated count, and this undoes that.
      const count = weight / (1 - weight);
      for (const row of rows) {
        if (this.#scoredBy[row] === group) continue;
        this.#scoredBy[row] = group;
        this.chunks[row] = (this.chunks[row] ?? 0) + share * weight;
        const slot = slotOfRow[row] ?? 0;
        counts[slot] = (counts[slot] ?? 0) + count;
      }
    }
    const usualRows = slotOfRow.length / slots.length;
    for (let slot = 0; slot < counts.length; slot++) {
      const count = counts[slot] ?? 0;
      if (count === 0) continue;
      const length = (slots[slot]?.rows ?? 0) / usualRows;
      this.blobs[slot] = (this.blobs[slot] ?? 0) + (share * count) / (count + FILE_K1 * (1 - FILE_B + FILE_B * length));
    }
  }
}

function weigh({ terms, groups }: Wording, rarity: number[]): Pick<Lexical, "shares" | "worth"> {
  const own = new Map(terms.flatMap(({ group, isVariant }, at) => (isVariant ? [] : [[group, rarity[at] ?? 0]])));
  // A rare variant must not outweigh the word that it stands for.
  const values = terms.map(({ weight, group }, at) => weight * Math.min(rarity[at] ?? 0, own.get(group) || Infinity));
  const most = Array.from({ length: groups }, (_, group) =>
    Math.max(0, ...values.filter((_, at) => terms[at]?.group === group)),
  );
  const sum = most.reduce((total, value) => total + value, 0) || 1;
  return {
    shares: most.map((value) => value / sum),
    worth: values.map((value, at) => value / (most[terms[at]?.group ?? 0] || 1)),
  };
}
