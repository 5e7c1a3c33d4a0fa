import { termsOf } from "../../../indexing/terms.ts";
import { rank } from "../../ranking/rank.ts";
import { parseWording } from "../../ranking/wording.ts";
import type { Question } from "../question.ts";

const ABOUT_CHANGE =
  /(?<![\w./-])(?:recent(?:ly)?|latest|lately|last|newest|new|few|\d+|chang(?:es?|ed)|commits?|edit(?:s|ed)|modif(?:y|ied|ications)|added|updated|git|log(?= (?:of|for|on|in)\b|$)|history|touch(?:ing|ed)|about|related|made|introduced|diff|differ(?:s|ent)?|compared?|summari[sz]e|since|from|against|between|vs|branch|feature|current|code|files?|here|repo|repository|project)(?![\w./-])/gi;
export const MATCHES_CONSIDERED = 200;
const WEAKEST_FILE = 0.45;

/** How much a file or a text has to do with what a question about changes names, from 0 to 1. */
export interface Topic {
  file(path: string): number;
  text(text: string): number;
  gaps: string[];
}

/** Undefined where the question names none. */
export async function topicOf({ branches, session }: Question): Promise<Topic | undefined> {
  const words = (branches?.topic ?? "").replace(ABOUT_CHANGE, " ");
  const wording = parseWording(words);
  const asked = wording.terms.filter(({ isVariant }) => !isVariant);
  if (asked.length === 0) return undefined;

  const text = (about: string) => {
    const present = new Set(termsOf(about));
    const groups = wording.terms.filter(({ term }) => present.has(term)).map(({ group }) => group);
    return new Set(groups).size / asked.length;
  };
  const candidates = await rank(wording, new Map(), session, MATCHES_CONSIDERED);
  const best = candidates[0]?.score ?? 1;
  const scores = new Map(candidates.toReversed().map(({ path, score }) => [path, score / best]));
  const file = (path: string) => {
    const score = scores.get(path) ?? 0;
    return Math.max(score >= WEAKEST_FILE ? score : 0, text(path));
  };
  const weakest = candidates[MATCHES_CONSIDERED - 1];
  const isCut = weakest !== undefined && weakest.score / best >= WEAKEST_FILE;
  const gap = `Only the topic's best ${MATCHES_CONSIDERED} matches in the code were followed. Use rarer words, or a path.`;
  return { file, text, gaps: isCut ? [gap] : [] };
}
