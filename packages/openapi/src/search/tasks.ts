import { companionsOf } from "./companions.ts";
import type { Finder } from "./finders.ts";
import type { Scores } from "./ranker.ts";
import { addVote, bestFirst, type Votes } from "./votes.ts";
import { WEIGHTS } from "./weights.ts";

const MAX_STEPS = 5;
const BETWEEN_STEPS = /[,;.?]\s+(?:and\s+)?(?:then\s+)?|\s+(?:and\s+)?then\s+|\s+and\s+/i;

/** The steps of a task such as "create a user, then add it to a team". */
export function stepsOf(text: string, isVerb: (word: string) => boolean): string[] {
  const steps: string[] = [];
  for (const [index, part] of text.split(BETWEEN_STEPS).entries()) {
    if (index === 0 || isVerb(/^\p{L}*/u.exec(part)?.[0].toLowerCase() ?? "")) steps.push(part);
    else steps.push(`${steps.pop()} and ${part}`);
  }
  return steps.length > 1 ? steps.slice(0, MAX_STEPS) : [];
}

/**
 * Orders operations so that the first few cover a whole task, from the scores for its whole text and for each step.
 * The best match of the whole stays first.
 */
export function coverTask(whole: Scores, steps: Scores[], finders: Finder[]): Scores {
  const { step, ownVote, ceiling } = WEIGHTS.task;
  const matches: Votes = new Map();
  addMatches(matches, whole, 1);
  for (const scores of steps) addMatches(matches, scores, step);
  const votes = new Map(matches);
  for (const [operation, vote] of companionsOf(matches, finders)) {
    const own = matches.get(operation) ?? 0;
    votes.set(operation, Math.max(own, Math.min(ceiling, vote + ownVote * own)));
  }
  // Schemas are merged in by score, so each place keeps at least the score that it had.
  const places = [...whole.values()].sort((a, b) => b - a);
  const [best = 1] = places;
  return new Map(
    bestFirst(votes).map(([operation, vote], place) => [operation, Math.max(vote * best, places[place] ?? 0)]),
  );
}

/** The matches of one text are mostly rivals for one job, so each counts for less than the one before. */
function addMatches(votes: Votes, scores: Scores, weight: number): void {
  const { samePath, nextMatch } = WEIGHTS.task;
  const paths = new Set<string>();
  const distinct: Votes = new Map();
  for (const [item, score] of bestFirst(scores)) {
    if (item.type !== "rest") continue;
    distinct.set(item, paths.has(item.path) ? score * samePath : score);
    paths.add(item.path);
  }
  const ranked = bestFirst(distinct);
  const best = ranked[0]?.[1] || 1;
  for (const [place, [operation, score]] of ranked.entries()) {
    addVote(votes, operation, weight * (score / best) * nextMatch ** place);
  }
}
