import { blobOf, chunkId, ordinalOf } from "./chunk-ids.ts";
import type { BlobStore, IndexReader, RepositoryStore, StoredBlob } from "./store.ts";

const mirrorChunk = (id: number) => chunkId(-blobOf(id), ordinalOf(id));
export const mirrorBlob = (blob: StoredBlob): StoredBlob => ({ ...blob, id: -blob.id });

/** Reads two stores as one, and adds only to `local`, whose ids appear negated. */
export function overlay(commits: RepositoryStore, local: RepositoryStore): BlobStore & IndexReader {
  return {
    async findBlobs(keys, signal) {
      const shared = await commits.findBlobs(keys, signal);
      const found = new Set(shared.map(({ key }) => key));
      const rest = keys.filter((key) => !found.has(key));
      return [...shared, ...(await local.findBlobs(rest, signal)).map(mirrorBlob)];
    },
    addBlobs: async (blobs, signal) => (await local.addBlobs(blobs, signal)).map(mirrorBlob),
    async facts(blobs, signal) {
      const facts = await commits.facts(blobs.filter(isShared), signal);
      for (const [id, json] of await local.facts(localBlobs(blobs), signal)) facts.set(-id, json);
      return facts;
    },
    async chunks(ids, signal) {
      const shared = await commits.chunks(ids.filter(isShared), signal);
      const own = await local.chunks(ids.filter((id) => !isShared(id)).map(mirrorChunk), signal);
      return [...shared, ...own.map((chunk) => ({ ...chunk, id: mirrorChunk(chunk.id) }))];
    },
    async postings(keys, limit, signal) {
      const postings = await commits.postings(keys, limit, signal);
      for (const [key, ids] of await local.postings(keys, limit, signal)) {
        postings.set(key, [...(postings.get(key) ?? []), ...ids.map(mirrorChunk)]);
      }
      return postings;
    },
    async containing(text, options, signal) {
      const own = await local.containing(text, options, signal);
      return [...own.map(mirrorChunk), ...(await commits.containing(text, options, signal))];
    },
    async nearest(search, signal) {
      const own = await local.nearest({ ...search, within: new Set(localBlobs([...search.within])) }, signal);
      return [...(await commits.nearest(search, signal)), ...own.map((hit) => ({ ...hit, id: mirrorChunk(hit.id) }))]
        .sort((a, b) => b.score - a.score)
        .slice(0, search.limit);
    },
  };
}

const isShared = (id: number) => id > 0;
const localBlobs = (blobs: number[]) => blobs.filter((id) => !isShared(id)).map((id) => -id);
