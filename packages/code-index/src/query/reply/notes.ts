import { SKIP } from "../../indexing/exclusions.ts";
import type { Tracker } from "../../indexing/tracker.ts";
import type { View } from "../../indexing/view.ts";
import type { Repository } from "../../repositories/repository.ts";
import type { Answer } from "../hit.ts";

interface Situation {
  repository: Repository;
  tracker: Tracker | undefined;
  view: View | undefined;
  isFresh: boolean;
  isRemote: boolean;
  answer: Answer;
}

/** These may be source that someone will look for. */
const WORTH_NAMING: string[] = [SKIP.tooLarge, SKIP.unreadable, SKIP.tooManyChunks];
const told = new WeakSet<Tracker>();

/** What an agent should know of the index behind an answer. */
export function indexNotes({ repository, tracker, view, isFresh, isRemote, answer }: Situation): string[] {
  const notes: string[] = [];
  if (!tracker) notes.push("The repository is still being fetched. Ask again shortly.");
  else if (!isFresh) {
    const { done, total } = tracker.progress();
    const share = total > 0 ? `${done} of ${total} files (${Math.floor((100 * done) / total)}%)` : "no file yet";
    const source = view && view === tracker.view ? "from the state before" : "partial";
    notes.push(`Indexing is under way, with ${share} ready, so this answer is ${source}. Ask again shortly.`);
  }
  const { fetcher } = repository.parts;
  if (fetcher?.error && fetcher.clone.fetchedAt) {
    const when = new Date(fetcher.clone.fetchedAt).toISOString().slice(0, 16);
    notes.push(`Fetching fails, so this is as of ${when} UTC${isRemote ? "." : `: ${fetcher.error.slice(0, 300)}`}`);
  }
  // Once, and then only where a skipped file could be the reason.
  if (tracker && view && view.skipped.size > 0 && (!told.has(tracker) || answer.total === 0)) {
    if (isFresh) told.add(tracker);
    const counts = Object.entries(view.skippedByReason()).map(([reason, number]) => {
      const paths = [...view.skipped].filter(([, why]) => why === reason && WORTH_NAMING.includes(why)).slice(0, 3);
      return `${number} ${reason}${paths.length > 0 ? ` (${paths.map(([path]) => path).join(", ")})` : ""}`;
    });
    notes.push(`Files skipped: ${counts.join(", ")}.`);
  }
  return notes;
}
