import { nameKey, termKey, WEIGHTS } from "../../indexing/keys.ts";
import { blobOf } from "../../store/chunk-ids.ts";
import type { Session } from "../session.ts";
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
  /** BM25 over the query's most, from 0 to 1. */
  chunks: Map<number, number>;
  /** The same with each blob as one document. */
  blobs: Map<number, number>;
  /** For chunks that define a symbol which the query names: how sure and how rare that name is. */
  named: Map<number, number>;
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
  const inView = (ids: number[] = []) => ids.filter((id) => view.blobs.has(blobOf(id)));

  const lists = wording.terms.map(({ term }) => WEIGHTS.map((_, step) => postings.get(termKey(term, step)) ?? []));
  const visible = lists.map((steps) => steps.map(inView));
  const rarity = visible.map((steps, at) => {
    const cut = lists[at]?.filter((ids) => ids.length >= POSTINGS_PER_KEY).length ?? 0;
    // A list that was cut is taken to be as long again.
    const holders = steps.reduce((sum, ids) => sum + ids.length, cut * POSTINGS_PER_KEY);
    return holders === 0 ? 0 : Math.log(1 + (Math.max(0, view.chunkCount - holders) + 0.5) / (holders + 0.5));
  });
  const { shares, worth } = weigh(wording, rarity);

  const chunks = new Map<number, number>();
  const blobs = new Map<number, number>();
  const usualChunks = view.chunkCount / Math.max(1, view.blobs.size);
  for (const [group, share] of shares.entries()) {
    const best = new Map<number, number>();
    for (const [at, term] of wording.terms.entries()) {
      if (term.group !== group) continue;
      for (const [step, ids] of visible[at]?.entries() ?? []) {
        const weight = (WEIGHTS[step] ?? 0) * (worth[at] ?? 0);
        for (const id of ids) if (weight > (best.get(id) ?? 0)) best.set(id, weight);
      }
    }
    const counts = new Map<number, number>();
    for (const [id, weight] of best) {
      chunks.set(id, (chunks.get(id) ?? 0) + share * weight);
      // The weight is a saturated count, and this undoes that.
      counts.set(blobOf(id), (counts.get(blobOf(id)) ?? 0) + weight / (1 - weight));
    }
    for (const [blob, count] of counts) {
      const length = (view.files.get(view.pathsOfBlob.get(blob)?.[0] ?? "")?.chunkCount ?? 1) / usualChunks;
      blobs.set(blob, (blobs.get(blob) ?? 0) + (share * count) / (count + FILE_K1 * (1 - FILE_B + FILE_B * length)));
    }
  }

  const named = new Map<number, number>();
  for (const [name, sureness] of names) {
    const ids = inView(definitions.get(nameKey(name)));
    const files = new Set(ids.map(blobOf)).size;
    for (const id of ids) named.set(id, (named.get(id) ?? 0) + sureness / Math.sqrt(files));
  }
  return { shares, worth, chunks, blobs, named };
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
