import { chunkId } from "./chunk-ids.ts";
import type { Scope } from "./scope.ts";
import type { BlobStore, IndexReader, RepositoryStore, Snapshot, StoredBlob } from "./store.ts";

/** Two stores number their blobs apart. Seen as one, the local ids are moved this far up, past any of the team's. */
const LOCAL_BLOBS = 2 ** 38;
const LOCAL_CHUNKS = chunkId(LOCAL_BLOBS, 0);

/** The blobs of an overlay's scope that each of its stores holds, by that store's own ids. */
export function splitScope(scope: Scope): { team: Scope; local: Scope } {
  return {
    team: scope.part({ first: 0, last: LOCAL_BLOBS - 1 }),
    local: scope.part({ first: LOCAL_BLOBS, last: Number.POSITIVE_INFINITY }, -LOCAL_BLOBS),
  };
}

/** What the local store keeps of a working tree that was indexed through an overlay. */
export function localPart(snapshot: Snapshot): Snapshot {
  const files = snapshot.files.flatMap(({ path, state }) => {
    if (typeof state === "string" || state.id < LOCAL_BLOBS) return [];
    return { path, state: { ...state, id: state.id - LOCAL_BLOBS } };
  });
  return { ...snapshot, files };
}

/** Reads the team's store and the local one as one, and adds only to the local one. */
export function overlay(team: RepositoryStore, local: RepositoryStore): BlobStore & IndexReader {
  return {
    async findBlobs(keys, signal) {
      const shared = await team.findBlobs(keys, signal);
      const found = new Set(shared.map(({ key }) => key));
      const rest = keys.filter((key) => !found.has(key));
      return [...shared, ...(await local.findBlobs(rest, signal)).map(movedBlob)];
    },

    addBlobs: async (blobs, signal) => (await local.addBlobs(blobs, signal)).map(movedBlob),

    async facts(blobs, signal) {
      const ids = splitIds(blobs, LOCAL_BLOBS);
      const facts = await team.facts(ids.team, signal);
      for (const [id, json] of await local.facts(ids.local, signal)) facts.set(id + LOCAL_BLOBS, json);
      return facts;
    },

    async chunks(chunks, signal) {
      const ids = splitIds(chunks, LOCAL_CHUNKS);
      const own = await local.chunks(ids.local, signal);
      return [...(await team.chunks(ids.team, signal)), ...own.map(movedChunk)];
    },

    async postings(keys, scope, signal) {
      const scopes = splitScope(scope);
      const postings = await team.postings(keys, scopes.team, signal);
      for (const [key, ids] of await local.postings(keys, scopes.local, signal)) {
        postings.set(key, [...(postings.get(key) ?? []), ...ids.map((id) => id + LOCAL_CHUNKS)]);
      }
      return postings;
    },

    async *scan(texts, scope, signal) {
      const scopes = splitScope(scope);
      yield* team.scan(texts, scopes.team, signal);
      for await (const batch of local.scan(texts, scopes.local, signal)) yield batch.map(movedChunk);
    },

    async nearest(search, signal) {
      const scopes = splitScope(search.scope);
      const shared = await team.nearest({ ...search, scope: scopes.team }, signal);
      const own = await local.nearest({ ...search, scope: scopes.local }, signal);
      return [...shared, ...own.map(movedChunk)].sort((a, b) => b.score - a.score).slice(0, search.limit);
    },
  };
}

function splitIds(ids: number[], firstLocal: number): { team: number[]; local: number[] } {
  const local = ids.filter((id) => id >= firstLocal).map((id) => id - firstLocal);
  return { team: ids.filter((id) => id < firstLocal), local };
}

function movedBlob(blob: StoredBlob): StoredBlob {
  return { ...blob, id: blob.id + LOCAL_BLOBS };
}

function movedChunk<Chunk extends { id: number }>(chunk: Chunk): Chunk {
  return { ...chunk, id: chunk.id + LOCAL_CHUNKS };
}
