import { LRUCache } from "lru-cache";
import { type Commit, recentCommits } from "../../../git/history.ts";
import { termsOf } from "../../../indexing/terms.ts";
import type { Question } from "../../answers/question.ts";

/** What ranking keeps of a commit. */
export interface PastCommit {
  /** Of its message. */
  terms: Set<string>;
  paths: string[];
}

export const COMMITS_READ = 1000;
/** A larger commit is a reformatting or an import, and says little about any of its files. */
export const MOST_FILES = 20;
const MESSAGE_READ = 600;
const READ_MS = 5000;

const cache = new LRUCache<string, Promise<PastCommit[]>>({ max: 8 });

/** The latest ancestors of the view's commit. They only refine an order, so there are none where git fails or is slow. */
export async function pastCommits({ repository, session }: Question): Promise<PastCommit[]> {
  const { git } = repository.parts;
  const tip = session.view.commit;
  if (!git || !tip) return [];
  const key = `${tip} ${git.cwd}`;
  // Other queries may wait for the same reading, so this query's signal does not end it.
  const read = () => recentCommits(git, { tip }, { limit: COMMITS_READ }, AbortSignal.timeout(READ_MS));
  const commits = cache.get(key) ?? read().then(condensed, () => []);
  cache.set(key, commits);
  return commits;
}

function condensed(commits: Commit[]): PastCommit[] {
  return commits
    .filter(({ changes }) => changes.length <= MOST_FILES)
    .map(({ subject, body, changes }) => ({
      terms: new Set(termsOf(`${subject} ${body}`.slice(0, MESSAGE_READ))),
      paths: changes.map(({ path }) => path),
    }));
}
