import { randomUUID } from "node:crypto";
import { roleOf } from "@docent/common/file-role";
import { languageOf } from "../languages/parse.ts";
import { ALL_FACTS_VERSIONS, factsVersionOf } from "../languages/versions.ts";
import type { BlobStore, NewBlob, StoredBlob } from "../store/store.ts";
import type { Draft } from "./draft.ts";
import type { TrackerContext } from "./tracker.ts";

/** Raise this whenever a blob would get other keys, outlines or exclusions. */
const BLOB_VERSION = 2;

/** A stored snapshot is valid for one value of this. Its blobs outlive it, unless their own language changed. */
export const ANALYSIS = `${ALL_FACTS_VERSIONS}.${BLOB_VERSION}`;

export function blobKey(hash: string, path: string): string {
  const language = languageOf(path);
  return `${hash}:${language}:${factsVersionOf(language)}.${BLOB_VERSION}`;
}

export const hashOf = ({ key }: StoredBlob): string => key.slice(0, key.indexOf(":"));

export interface Wanted {
  path: string;
  hash: string;
  size: number;
}

export interface Ingestion extends Omit<TrackerContext, "onIndexed"> {
  store: BlobStore;
  /** Gets each file as it becomes searchable. */
  draft: Draft;
  /** The content of files, by hash. What is left out stays awaited in the draft. */
  read(files: Wanted[]): Promise<Map<string, Uint8Array>>;
}

/** One transaction: what a crash can lose, and how long the main thread is held. */
const BATCH = { bytes: 300_000, files: 60 };
const BATCHES_IN_FLIGHT = 4;
const KEYS_PER_LOOKUP = 5000;

/** Makes sure that the store has each file's blob. Content that it has seen is never read or parsed again. */
export async function ingest(files: Wanted[], ingestion: Ingestion): Promise<void> {
  const { store, draft, analyse, read, onChange, giveWay, signal } = ingestion;
  const missing = byBlobKey(files);
  const accept = (blobs: StoredBlob[]) => {
    for (const blob of blobs) {
      for (const { path } of missing.get(blob.key) ?? []) draft.set(path, blob);
      missing.delete(blob.key);
    }
    onChange();
  };
  const keys = [...missing.keys()];
  for (let at = 0; at < keys.length; at += KEYS_PER_LOOKUP) {
    if (at > 0) await giveWay();
    accept(await store.findBlobs(keys.slice(at, at + KEYS_PER_LOOKUP), signal));
  }

  const batches = inBatches([...missing.values()].flatMap((copies) => copies.slice(0, 1)));
  const pause = batches.length > 1 ? giveWay : async () => {};
  // With a queue of its own, one edited file does not wait for another repository's hundreds.
  const queue = randomUUID();
  const work = async () => {
    for (let batch = batches.shift(); batch; batch = batches.shift()) {
      const contents = await read(batch);
      const jobs = batch.flatMap(({ path, hash }): Promise<NewBlob>[] => {
        const bytes = contents.get(hash);
        return bytes ? [analyse({ key: blobKey(hash, path), language: languageOf(path), bytes }, signal, queue)] : [];
      });
      const blobs = await Promise.all(jobs);
      await pause();
      accept(await store.addBlobs(blobs, signal));
      await pause();
    }
  };
  const stopOthers = (error: unknown) => {
    batches.length = 0;
    throw error;
  };
  const lanes = Array.from({ length: BATCHES_IN_FLIGHT }, () => work().catch(stopOthers));
  for (const outcome of await Promise.allSettled(lanes)) if (outcome.status === "rejected") throw outcome.reason;
}

function byBlobKey(files: Wanted[]): Map<string, Wanted[]> {
  const copies = new Map<string, Wanted[]>();
  for (const file of files) {
    const key = blobKey(file.hash, file.path);
    const known = copies.get(key);
    if (known) known.push(file);
    else copies.set(key, [file]);
  }
  return copies;
}

/** Tests come last, so that a partial index already answers most questions. */
function inBatches(files: Wanted[]): Wanted[][] {
  const sources = files.filter(({ path }) => roleOf(path) === "source");
  const batches: Wanted[][] = [];
  let bytes = 0;
  for (const file of new Set([...sources, ...files])) {
    const last = batches.at(-1);
    if (last && bytes < BATCH.bytes && last.length < BATCH.files) {
      last.push(file);
      bytes += file.size;
    } else {
      batches.push([file]);
      bytes = file.size;
    }
  }
  return batches;
}
