import { nameKey, termKey, WEIGHTS } from "../../indexing/keys.ts";
import type { View } from "../../indexing/view.ts";
import { postingsOf } from "../postings.ts";
import type { Session } from "../session.ts";
import { Scores, type WeightedRows } from "./scores.ts";
import type { SearchTerms } from "./search-terms.ts";
import { EVIDENCE } from "./weights.ts";

export interface Lexical {
  /** Each group's share of the query, by its rarity. They sum to 1. */
  shares: number[];
  /** Each term's worth beside the best of its group. */
  worth: number[];
  scores: Scores;
}

/** Scores every chunk of the view that has a word of the query, and more if it defines a symbol that the query names. */
export async function matchTerms(search: SearchTerms, { view, signal }: Session): Promise<Lexical> {
  const termKeys = search.terms.flatMap(({ term }) => WEIGHTS.map((_, step) => termKey(term, step)));
  const postings = await postingsOf([...termKeys, ...[...search.names.keys()].map(nameKey)], view, signal);
  const rowsUnder = (key: string) => rowsIn(view, postings.get(key) ?? new Int32Array(0));

  const rowsByStep = search.terms.map(({ term }) => WEIGHTS.map((_, step) => rowsUnder(termKey(term, step))));
  const rarity = rowsByStep.map((steps) => {
    const holders = steps.reduce((sum, rows) => sum + rows.length, 0);
    return holders === 0 ? 0 : Math.log(1 + (view.chunkCount - holders + 0.5) / (holders + 0.5));
  });
  const { shares, worth } = weigh(search, rarity);

  const scores = new Scores(view);
  for (const [group, share] of shares.entries()) {
    const lists = rowsByStep.flatMap((steps, at): WeightedRows[] => {
      if (search.terms[at]?.group !== group) return [];
      return steps.map((rows, step) => ({ rows, weight: (WEIGHTS[step] ?? 0) * (worth[at] ?? 0) }));
    });
    if (share > 0) scores.addGroup(lists, share);
  }
  for (const [name, sureness] of search.names) {
    const rows = rowsUnder(nameKey(name));
    const files = new Set(rows.map((row) => view.table.slotOfRow[row] ?? 0)).size;
    for (const row of rows) scores.addToChunk(row, (EVIDENCE.definition * sureness) / Math.sqrt(files));
  }
  return { shares, worth, scores };
}

/** Without the rows of the table's other views. */
function rowsIn({ table, filesPerSlot, chunkCount }: View, rows: Int32Array): Int32Array {
  const { slotOfRow } = table;
  if (chunkCount === slotOfRow.length) return rows;
  const kept = new Int32Array(rows.length);
  let length = 0;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at] ?? 0;
    if (filesPerSlot[slotOfRow[row] ?? 0]) kept[length++] = row;
  }
  return kept.subarray(0, length);
}

function weigh({ terms, groups }: SearchTerms, rarity: number[]): Pick<Lexical, "shares" | "worth"> {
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
