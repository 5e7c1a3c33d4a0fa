import type { Answer } from "../../hit.ts";
import type { Intent } from "../../intents/intent.ts";
import { confinedTo, type Question } from "../question.ts";
import { listLines } from "./listing.ts";
import { cluesOf } from "./regex-clues.ts";
import { compileRegex } from "./regex-syntax.ts";

export async function answerRegex(request: Extract<Intent, { kind: "regex" }>, asked: Question): Promise<Answer> {
  const question = confinedTo(request.within, asked);
  const pattern = compileRegex(request.pattern, request.ignoreCase ?? false);
  const clues = cluesOf(pattern);
  const answer = await question.regexThreads.use(pattern, question.session.signal, (find) =>
    listLines("regex", { clues, spansLines: false, find }, question),
  );
  if (answer.total > 0) return answer;

  const where = question.pathFilter.text === undefined ? "" : ` in ${question.pathFilter.text}`;
  const notes = [`No line${where} matches that regular expression.`];
  if (request.pattern.includes("\\|")) notes.push("Here \\| is a literal bar, and | separates alternatives.");
  return { ...answer, notes };
}
