import { termsOf } from "../../../indexing/terms.ts";
import { scaled } from "../../ranking/file-scores.ts";
import { rank, scoresByFile } from "../../ranking/rank.ts";
import { searchTermsOf } from "../../ranking/search-terms.ts";
import type { Question } from "../question.ts";

const ABOUT_CHANGE =
  /(?<![\w./-])(?:recent(?:ly)?|latest|lately|last|newest|new|few|\d+|chang(?:es?|ed)|commits?|edit(?:s|ed)|modif(?:y|ied|ications)|added|updated|git|log(?= (?:of|for|on|in)\b|$)|history|touch(?:ing|ed)|about|related|made|introduced|diff|differ(?:s|ent)?|compared?|summari[sz]e|since|from|against|between|vs|branch|feature|current|code|files?|here|repo|repository|project)(?![\w./-])/gi;
const WEAKEST_FILE = 0.45;

/** How much a file or a text has to do with what a question about changes names, from 0 to 1. */
export interface Topic {
  file(path: string): number;
  text(text: string): number;
}

/** Undefined where the question names none. */
export async function topicOf({ branches, session, pathFilter }: Question): Promise<Topic | undefined> {
  const words = (branches?.topic ?? "").replace(ABOUT_CHANGE, " ");
  const search = searchTermsOf(words);
  const asked = search.terms.filter(({ isVariant }) => !isVariant);
  if (asked.length === 0) return undefined;

  const text = (about: string) => {
    const present = new Set(termsOf(about));
    const groups = search.terms.filter(({ term }) => present.has(term)).map(({ group }) => group);
    return new Set(groups).size / asked.length;
  };
  const scores = scaled(scoresByFile(await rank(search, session, { filter: pathFilter })));
  const file = (path: string) => {
    const score = scores.get(path) ?? 0;
    return Math.max(score >= WEAKEST_FILE ? score : 0, text(path));
  };
  return { file, text };
}
