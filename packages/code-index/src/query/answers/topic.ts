import { termsOf } from "../../indexing/terms.ts";
import { rank } from "../ranking/rank.ts";
import { parseWording } from "../ranking/wording.ts";
import type { Session } from "../session.ts";

const ABOUT_CHANGE =
  /(?<![\w./-])(?:recent(?:ly)?|latest|lately|last|newest|new|few|\d+|chang(?:es?|ed)|commits?|edit(?:s|ed)|modif(?:y|ied|ications)|added|updated|git|log(?= (?:of|for|on|in)\b|$)|history|touch(?:ing|ed)|about|related|made|introduced|diff|differ(?:s|ent)?|compared?|summari[sz]e|since|from|against|between|vs|branch|feature|current|code|files?|here|repo|repository|project)(?![\w./-])/gi;
const FILES_CONSIDERED = 40;
const WEAKEST_FILE = 0.45;

/** How much a file or a text has to do with what a question about changes names, from 0 to 1. */
export interface Topic {
  file(path: string): number;
  text(text: string): number;
}

/** Undefined where the question names none. */
export async function topicOf(question: string, session: Session): Promise<Topic | undefined> {
  const words = question.replace(ABOUT_CHANGE, " ");
  const wording = parseWording(words);
  const asked = wording.terms.filter(({ isVariant }) => !isVariant);
  if (asked.length === 0) return undefined;

  const places = words.split(/\s+/).filter((word) => /\w[./]/.test(word));
  const isNamed = (path: string) => places.some((place) => `/${path}/`.includes(`/${place.replace(/\/$/, "")}/`));
  if (session.view.paths.some(isNamed)) return { file: (path) => Number(isNamed(path)), text: () => 0 };

  const text = (about: string) => {
    const present = new Set(termsOf(about));
    const groups = wording.terms.filter(({ term }) => present.has(term)).map(({ group }) => group);
    return new Set(groups).size / asked.length;
  };
  const candidates = await rank(wording, new Map(), session, FILES_CONSIDERED);
  const best = candidates[0]?.score ?? 1;
  const scores = new Map(candidates.toReversed().map(({ path, score }) => [path, score / best]));
  const file = (path: string) => {
    const score = scores.get(path) ?? 0;
    return Math.max(score >= WEAKEST_FILE ? score : 0, text(path));
  };
  return { file, text };
}
