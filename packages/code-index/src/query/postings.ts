import { LRUCache } from "lru-cache";
import type { View } from "../indexing/view.ts";

interface Cached {
  rows: Int32Array;
  /** How many of the table's slots the store has been asked about. */
  slots: number;
}

const NOTHING_YET: Cached = { rows: new Int32Array(0), slots: 0 };
const ENTRY_BYTES = 300;

const cache = new LRUCache<string, Cached>({
  maxSize: 32_000_000,
  sizeCalculation: ({ rows }) => rows.byteLength + ENTRY_BYTES,
});

/**
 * For each key, the rows of all chunks that are stored under it. They are cached for the view's table, so after an edit
 * the store is asked about the new blobs alone. Rows of the table's other views are among them.
 */
export async function postingsOf(keys: string[], view: View, signal: AbortSignal): Promise<Map<string, Int32Array>> {
  const { table, reader } = view;
  const slots = table.slots.length;
  const known = new Map(keys.map((key) => [key, cache.get(`${table.id} ${key}`) ?? NOTHING_YET]));
  const found = new Map([...known].map(([key, { rows }]) => [key, rows]));
  // The scopes are taken before any wait, since the table may grow meanwhile.
  const firstSlots = new Set([...known.values()].map((cached) => cached.slots).filter((first) => first < slots));
  const scopes = [...firstSlots].map((first) => ({ first, scope: table.scopeFrom(first) }));

  for (const { first, scope } of scopes) {
    const behind = [...known].filter(([, cached]) => cached.slots === first).map(([key]) => key);
    const postings = await reader.postings(behind, scope, signal);
    for (const key of behind) {
      const added = (postings.get(key) ?? []).map((id) => table.rowOf(id) ?? 0);
      const rows = joined(found.get(key) ?? NOTHING_YET.rows, added);
      found.set(key, rows);
      cache.set(`${table.id} ${key}`, { rows, slots });
    }
  }
  return found;
}

function joined(before: Int32Array, added: number[]): Int32Array {
  if (added.length === 0) return before;
  const rows = new Int32Array(before.length + added.length);
  rows.set(before);
  rows.set(added, before.length);
  return rows;
}
