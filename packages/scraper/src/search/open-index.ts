import { existsSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { explainWriteFailure, storageFault } from "@docent/common/storage-fault";
import { isCorruption } from "@docent/retrieval/sqlite";
import { SectionIndex } from "./section-index.ts";

let opened: SectionIndex | undefined;

function open(file: string): SectionIndex {
  // SQLite would go on using a file that has been deleted.
  if (opened && !existsSync(file)) discard(file);
  opened ??= new SectionIndex(file);
  return opened;
}

function discard(file: string): void {
  opened?.database.close();
  opened = undefined;
  for (const suffix of ["", "-wal", "-shm"]) rmSync(file + suffix, { force: true });
}

/** Runs `work` on this thread's index. The index derives from the partials, so a damaged one is begun anew. */
export async function withIndex<Result>(file: string, work: (index: SectionIndex) => Promise<Result>): Promise<Result> {
  const attempt = async () => work(open(file));
  const repair = (error: unknown) => {
    if (!isCorruption(error)) throw error;
    discard(file);
    return attempt();
  };
  try {
    return await attempt().catch(repair);
  } catch (error) {
    throw explainWriteFailure(error, dirname(file), "The index of scraped pages");
  }
}

/** Drops the scrapes that have been deleted. On a full disk that needs room, so the whole index goes. */
export function pruneIndex(file: string): void {
  try {
    open(file).prune();
  } catch (error) {
    if (!isCorruption(error) && !storageFault(dirname(file))) throw error;
    discard(file);
  }
}

/** A disk that refuses is reported by its own check. */
export function isIndexDamaged(file: string): boolean {
  try {
    return !open(file).database.isSound();
  } catch (error) {
    if (!isCorruption(error) && !storageFault(dirname(file))) throw error;
    return isCorruption(error);
  }
}
