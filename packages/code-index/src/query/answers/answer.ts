import type { Answer } from "../hit.ts";
import type { Intent } from "../intents/intent.ts";
import { answerChanges } from "./git/changes.ts";
import { answerHistory } from "./git/history.ts";
import type { Question } from "./question.ts";
import { answerRead, answerWholeFile } from "./read.ts";
import { answerDefinition, answerRelation } from "./relations.ts";
import { answerName, answerSearch } from "./search.ts";
import { answerRegex } from "./text/regex.ts";
import { answerText } from "./text/text.ts";

/** Each intent has one way of being answered. */
export async function answer(intent: Intent, question: Question): Promise<Answer> {
  switch (intent.kind) {
    case "read":
      return (await answerRead(intent, question)) ?? answerSearch(question);
    case "text":
      return answerText(intent, question);
    case "regex":
      return answerRegex(intent, question);
    case "definition":
      return answerDefinition(intent, question);
    case "history":
      return answerHistory(intent, question);
    case "changes":
      return answerChanges(intent, question);
    case "name":
      return (await answerWholeFile(question)) ?? answerName(intent.name, question);
    case "search":
      return (intent.isExplicit ? undefined : await answerWholeFile(question)) ?? answerSearch(question);
    default:
      return answerRelation(intent.kind, intent, question);
  }
}
