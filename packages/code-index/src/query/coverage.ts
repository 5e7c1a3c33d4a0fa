import { existsSync } from "node:fs";
import { resolve, sep } from "node:path";
import { SKIP } from "../files/exclusions.ts";
import { isSparse } from "../git/locate.ts";
import { isSourceFile } from "../repositories/inspect.ts";
import { confinedTo, type Question } from "./answers/question.ts";
import { type Answer, type Remarks, some } from "./hit.ts";
import type { Intent } from "./intents/intent.ts";

/** How to get at a file that is left out. A binary file or a link has no text that an answer could lack. */
const REMEDIES = new Map<string, string>([
  [SKIP.secret, "Docent never reads a file that may hold secrets."],
  [SKIP.tooLarge, "Use grep for a file that large."],
  [SKIP.nested, 'Give a nested repository\'s folder as "repository".'],
  [SKIP.unreadable, "Check that an unreadable file is there and may be read."],
  [SKIP.changing, "Ask again for a file that is being written."],
]);
const READS_ANY_TEXT = new Set(["search", "name", "text", "regex"]);
const HAS_ITS_OWN_SCOPE = new Set(["read", "history", "changes"]);
const MAX_NAMED = 3;
const SPARSE =
  'Files outside this sparse checkout were not examined. With "branch": "HEAD", all that are committed are.';

/** What lies in a question's scope and is not in the index. */
export async function coverageOf(intent: Intent, answer: Answer, asked: Question): Promise<Remarks> {
  if (HAS_ITS_OWN_SCOPE.has(answer.intent)) return { notes: [], gaps: [] };
  const question = "texts" in intent || "pattern" in intent ? confinedTo(intent.within, asked) : asked;
  const readsAnyText = READS_ANY_TEXT.has(intent.kind) || answer.intent === "search";
  const skipped = skippedIn(question);
  const matters = ([path, reason]: [string, string]) =>
    REMEDIES.has(reason) && (readsAnyText || reason === SKIP.nested || isSourceFile(path));

  const unexamined = skipped.filter(matters);
  const remedies = new Set(unexamined.map(([, reason]) => REMEDIES.get(reason)));
  const gaps = unexamined.length > 0 ? [[`Files skipped: ${summary(unexamined)}.`, ...remedies].join(" ")] : [];
  if (answer.total > 0 && !answer.isFallback) return { notes: [], gaps };
  const { git } = question.repository.parts;
  if (question.isWorkingTree && git && (await isSparse(git, question.session.signal))) gaps.push(SPARSE);
  if (answer.total > 0) return { notes: [], gaps };
  const others = readsAnyText ? skipped.filter(([, reason]) => !REMEDIES.has(reason)) : [];
  const notes = others.length > 0 ? [`Files with no text to search: ${summary(others)}.`] : [];
  const outside = skipped.length === 0 ? emptyScope(question) : { notes: [], gaps: [] };
  return { notes: [...notes, ...outside.notes], gaps: [...gaps, ...outside.gaps] };
}

/** A nested repository counts also where the path leads into it, or is a glob that its files may match. */
function skippedIn({ session, pathFilter }: Question): [path: string, reason: string][] {
  const place = pathFilter.text?.replace(/^\.?\//, "") ?? "";
  const mayReachInto = (folder: string) => place.startsWith(`${folder}/`) || /^[*!]/.test(place);
  return [...session.view.skipped].filter(
    ([path, reason]) => pathFilter.has(path) || (reason === SKIP.nested && mayReachInto(path)),
  );
}

function summary(skipped: [path: string, reason: string][]): string {
  const reasons = [...new Set(skipped.map(([, reason]) => reason))].sort();
  const parts = reasons.map((reason) => {
    const paths = skipped.filter(([, why]) => why === reason).map(([path]) => path);
    const isWorthNaming = REMEDIES.has(reason) && reason !== SKIP.secret;
    return `${paths.length} ${reason}${isWorthNaming ? ` (${some(paths.sort(), MAX_NAMED)})` : ""}`;
  });
  return parts.join(", ");
}

/** A mistyped or ignored path must not pass for one that holds no match. */
function emptyScope({ session, pathFilter, repository, isWorkingTree }: Question): Remarks {
  const { text } = pathFilter;
  if (text === undefined || session.view.paths.some(pathFilter.has)) return { notes: [], gaps: [] };
  const { location } = repository.parts.source;
  const full = resolve(location, text);
  const isOnDisk = isWorkingTree && full.startsWith(location + sep) && existsSync(full);
  if (!isOnDisk) return { notes: [`No file lies in ${text}. Check that path.`], gaps: [] };
  return { notes: [], gaps: [`${text} has no indexed file, since what git ignores is left out. Use grep there.`] };
}
