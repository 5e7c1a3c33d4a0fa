import { dependenciesOf } from "../links/producers.ts";
import type { Operation } from "../model/types.ts";
import type { Scores } from "./ranker.ts";

const MAX_STEPS = 5;
const LEADERS = 4;
const STEP_SHARE = 0.9;
/** A producer gets a share of its consumer's score, less for each rank, on top of a share of its own. */
const SHARES = { required: 0.5, optional: 0.3, nextRank: 0.85, own: 0.5, most: 0.95 };

/** The steps of a task such as "create a user, then add it to a team". */
export function stepsOf(text: string, isVerb: (word: string) => boolean): string[] {
  const steps: string[] = [];
  for (const [index, part] of text
    .split(/[,;.]\s+(?:and\s+)?(?:then\s+)?|\s+(?:and\s+)?then\s+|\s+and\s+/i)
    .entries()) {
    if (index === 0 || isVerb(/^\p{L}*/u.exec(part)?.[0].toLowerCase() ?? "")) steps.push(part);
    else steps.push(`${steps.pop()} and ${part}`);
  }
  return steps.length > 1 ? steps.slice(0, MAX_STEPS) : [];
}

/** Lifts each step's best matches to near the best of the whole. */
export function mergeSteps(whole: Scores, steps: Scores[]): void {
  const top = bestOf(whole);
  for (const step of steps) {
    const scale = (STEP_SHARE * top) / bestOf(step);
    for (const [item, score] of step) whole.set(item, Math.max(whole.get(item) ?? 0, score * scale));
  }
}

/** Lifts the operations that give the ids which the best matches need, but never above the one that needs them. */
export function addProducers(scores: Scores, hasNames: boolean): void {
  const own = new Map(scores);
  const lift = (consumer: Operation, score: number, depth: number) => {
    for (const { required, producers } of dependenciesOf(consumer)) {
      const merit = (producer: Operation) =>
        (own.get(producer) ?? 0) / score -
        producers.indexOf(producer) * 0.05 +
        (hasNames && isSearch(producer) ? 1 : 0);
      let share = required ? SHARES.required : SHARES.optional;
      for (const producer of producers.toSorted((a, b) => merit(b) - merit(a)).slice(0, 3)) {
        const lifted = Math.min(score * SHARES.most, score * share + SHARES.own * (own.get(producer) ?? 0));
        share *= SHARES.nextRank;
        if (lifted <= (scores.get(producer) ?? 0)) continue;
        scores.set(producer, lifted);
        if (depth < 1) lift(producer, lifted, depth + 1);
      }
    }
  };
  for (const [item, score] of [...own].sort((a, b) => b[1] - a[1]).slice(0, LEADERS)) {
    if (item.type === "rest") lift(item, score, 0);
  }
}

/** The way from a thing's name to its id. */
function isSearch({ parameters }: Operation): boolean {
  return parameters.some(({ name, in: place }) => place === "query" && /^(q|query|search|term|keywords?)$/i.test(name));
}

function bestOf(scores: Scores): number {
  let best = 0;
  for (const score of scores.values()) best = Math.max(best, score);
  return best;
}
