import type { Check } from "@docent/common/daemon/report";
import type { Scope } from "./scope.ts";

/**
 * Where indexes are kept. It holds and finds; all scoring happens above it, so that every store ranks alike. A store is
 * opened for one version of the analysis, and shows only the snapshots that this version made.
 */
export interface Store {
  /**
   * Opens the index with this key, or makes it. Branches and worktrees of one repository have one key. In a shared
   * store, a key with an `identity` is one checkout of that repository: it has its blobs, and branches of its own.
   */
  repository(key: string, signal?: AbortSignal, identity?: string): Promise<RepositoryStore>;
  /** Lets go of the files and memory that the index with this key holds. It can be opened again. */
  release(key: string): void;
  /** Whether the open index with this key has been deleted from the disk. */
  isLost(key: string): boolean;
  /** Frees all that is kept under the key, and tells whether there was anything. */
  drop(key: string, signal?: AbortSignal): Promise<boolean>;
  /** For `docent doctor`. Never rejects. */
  check(signal?: AbortSignal): Promise<Check[]>;
  close(): Promise<void>;
}

export interface RepositoryStore extends BlobStore, VectorStore, BranchStore {}

/** What a query reads. */
export type IndexReader = BlobReader & Pick<VectorStore, "nearest">;

export interface BlobReader {
  /** The JSON that was added with each blob. */
  facts(blobs: number[], signal?: AbortSignal): Promise<Map<number, string>>;
  /** In any order. Ids that do not exist are left out. */
  chunks(ids: number[], signal?: AbortSignal): Promise<StoredChunk[]>;
  /** For each key, the ids of all chunks in scope that were added with it, in any order. */
  postings(keys: string[], scope: Scope, signal?: AbortSignal): Promise<Map<string, number[]>>;
  /**
   * In batches, every chunk in scope that holds one of the texts in any case, and perhaps others. The empty text is in
   * every chunk.
   */
  scan(texts: string[], scope: Scope, signal?: AbortSignal): AsyncIterable<ChunkText[]>;
}

export interface BlobStore extends BlobReader {
  /** Those of the keys that are stored. */
  findBlobs(keys: string[], signal?: AbortSignal): Promise<StoredBlob[]>;
  /** Each blob is stored whole or not at all. One whose key exists is kept as it is, and returned. */
  addBlobs(blobs: NewBlob[], signal?: AbortSignal): Promise<StoredBlob[]>;
}

export interface VectorStore {
  /** The blobs in scope that have chunks, but no vectors of this model. */
  blobsWithoutVectors(model: string, scope: Scope, signal?: AbortSignal): Promise<StoredBlob[]>;
  /** A unit vector for each chunk of each blob, in order. Blobs that are gone or have theirs are passed over. */
  addVectors(model: string, vectors: Map<number, Float32Array[]>, signal?: AbortSignal): Promise<void>;
  /** Called once no blob lacks its vectors, for a store that then builds an index over them. */
  indexVectors?(model: string, signal?: AbortSignal): Promise<void>;
  /** The closest chunks in scope, best first. */
  nearest(search: VectorSearch, signal?: AbortSignal): Promise<{ id: number; score: number }[]>;
}

export interface VectorSearch {
  model: string;
  vector: Float32Array;
  scope: Scope;
  limit: number;
}

export interface BranchStore {
  branch(name: string, signal?: AbortSignal): Promise<BranchRecord | undefined>;
  branches(signal?: AbortSignal): Promise<BranchRecord[]>;
  /** Notes that the branch is being indexed: it is now `pending`, or `stale` if it has a snapshot. */
  markBehind(name: string, signal?: AbortSignal): Promise<void>;
  /** Replaces the branch's snapshot in one step, and makes it `completed`. */
  publish(name: string, snapshot: Snapshot, signal?: AbortSignal): Promise<void>;
  /** The old one or the new, never a mix. */
  snapshot(name: string, signal?: AbortSignal): Promise<Snapshot | undefined>;
  forget(name: string, signal?: AbortSignal): Promise<void>;
  /** The sole right to index the branch, or undefined while another has it. It ends when its holder dies. */
  claim(name: string, signal?: AbortSignal): Promise<Claim | undefined>;
  /**
   * Frees some of the blobs that neither a snapshot nor `keep` has held for `graceMs`, counted from the call that first
   * found them unused, and returns how many. Frees none while any branch is claimed.
   */
  collect(options: { keep: Scope; graceMs: number }, signal?: AbortSignal): Promise<number>;
}

export interface Claim {
  /** Aborts if the claim is lost. */
  lost: AbortSignal;
  release(): Promise<void>;
}

export interface BranchRecord {
  name: string;
  state: "pending" | "stale" | "completed";
  /** Since when it has been `pending` or `stale`, in epoch milliseconds. */
  staleSince?: number;
  /** Of the published snapshot. */
  version?: SnapshotVersion;
  /** New with each snapshot in a shared store, where a restore or a removal can give one commit other blob ids. */
  stamp?: string;
}

export interface SnapshotVersion {
  commit: string;
  /** When the branch was known to be at that commit, so that an instance that is behind never undoes a newer one. */
  seenAt: number;
}

export interface Snapshot extends SnapshotVersion {
  files: SnapshotFile[];
}

/** A file's blob, or the reason why it was left out unread. */
export type FileState = StoredBlob | string;

export interface SnapshotFile {
  path: string;
  state: FileState;
}

export interface StoredBlob {
  /** Positive, and never used again for another blob of this repository. */
  id: number;
  /** The content's hash, its language and the version of the analysis. */
  key: string;
  chunkCount: number;
  /** Why its content is not indexed. */
  skipped?: string;
}

export interface NewBlob {
  key: string;
  skipped?: string;
  /** Symbols and edges, as JSON. */
  facts: string;
  chunks: NewChunk[];
  /** Of the chunks, in order. */
  signatures: Uint8Array;
}

/** A blob's chunks cover its lines without gap or overlap. No text holds a NUL. */
export interface ChunkBody {
  start: number;
  end: number;
  content: string;
  /** What ranking and replies need beside the content, as JSON. */
  outline: string;
}

export interface NewChunk extends ChunkBody {
  /** Distinct and joined by spaces. A key has at most 48 characters: `a-z`, `0-9` and any beyond ASCII. */
  keys: string;
}

export interface StoredChunk extends ChunkBody {
  id: number;
}

export type ChunkText = Pick<StoredChunk, "id" | "start" | "content">;
