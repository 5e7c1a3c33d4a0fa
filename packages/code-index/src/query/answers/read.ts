import { isAbsolute, posix, relative } from "node:path";
import { DocentError } from "@docent/common/errors";
import { canonicalPath } from "@docent/common/paths";
import { SKIP } from "../../files/exclusions.ts";
import { type Answer, count, named, symbolAround } from "../hit.ts";
import { isPathLike } from "../intents/subject.ts";
import { isSparseCheckout, pageOf, type Question } from "./question.ts";

type Lines = { path: string; first?: number; last?: number; isExplicit?: boolean };

const WHERE_PATHS_START = "Paths start at the repository's folder, and what git ignores is not indexed.";

/** Undefined where the text before the colon is no path, as in `localhost:8080`. Only what is indexed can be read. */
export async function answerRead(wanted: Lines, question: Question): Promise<Answer | undefined> {
  const { view } = question.session;
  const matches = matchingFiles(wanted.path, question);
  const [file] = matches;
  if (file === undefined) {
    const isKnownKind = view.paths.some((path) => posix.extname(path) === posix.extname(wanted.path));
    const isFile = isPathLike(wanted.path) && (isKnownKind || wanted.last !== undefined);
    if (!wanted.isExplicit && (!isFile || wanted.path.includes("://"))) return undefined;
    if (view.isPartial) return { intent: "read", hits: [], total: 0, notes: [] };
    const elsewhere = asOnAnotherMachine(wanted, view.paths);
    if (elsewhere) {
      const answer = await read(elsewhere, wanted, question);
      return { ...answer, notes: [`That path is not in this repository, so ${elsewhere} is shown, in which it ends.`] };
    }
    const alike = view.paths.filter((path) => posix.basename(path) === posix.basename(wanted.path)).slice(0, 5);
    const guess = alike.length > 0 ? `Did you mean ${alike.join(" or ")}?` : WHERE_PATHS_START;
    const advice = (await whyOutOfView(wanted.path, question)) ?? guess;
    const shown = question.isRemote && isAbsolute(wanted.path) ? "at that path" : wanted.path;
    throw new DocentError("RESOURCE_NOT_FOUND", `the index has no file ${shown}. ${advice}`);
  }
  if (matches.length > 1) {
    throw new DocentError("INVALID_INPUT", `${wanted.path} could be ${matches.slice(0, 10).join(" or ")}. Name one.`);
  }
  const skipped = view.skipped.get(file);
  if (skipped) throw new DocentError("RESOURCE_NOT_FOUND", `${file} is not indexed (${skipped}), so it is not shown.`);
  return read(file, wanted, question);
}

/** A line of a stack trace may have its path from a container or a server. A file's name alone says too little. */
function asOnAnotherMachine({ path, first }: Lines, known: readonly string[]): string | undefined {
  if (first === undefined || !isAbsolute(path)) return undefined;
  const ends = known.filter((one) => one.includes("/") && path.endsWith(`/${one}`));
  return ends.sort((a, b) => b.length - a.length)[0];
}

async function whyOutOfView(path: string, question: Question) {
  for (const [folder, reason] of question.session.view.skipped) {
    if (reason === SKIP.nested && path.startsWith(`${folder}/`)) return `Give ${folder}'s folder as "repository".`;
  }
  if (!(await isSparseCheckout(question))) return undefined;
  return 'This checkout is sparse. With "branch": "HEAD", every committed file can be read.';
}

/** For a query that is nothing but the path of one file. */
export async function answerWholeFile(question: Question): Promise<Answer | undefined> {
  const path = question.text.trim().replace(/^(?:show(?: me)?|read|open) /i, "");
  const [file, another] = isPathLike(path) ? matchingFiles(path, question) : [];
  return file && !another && question.session.view.files.has(file) ? read(file, { path }, question) : undefined;
}

/** The files that a path may mean, be it whole, absolute or only the end of one. */
export function matchingFiles(typed: string, { session, repository, isRemote, pathFilter }: Question): string[] {
  const { view } = session;
  if (view.stateOf(typed)) return [typed];
  const isOwn = isAbsolute(typed) && !isRemote && repository.workingTree;
  const inside = isOwn ? relative(repository.parts.source.location, canonicalPath(typed, "/")) : typed;
  const path = posix.normalize(inside.replaceAll("\\", "/")).normalize();
  if (view.stateOf(path)) return [path];
  const isMeant = (known: string) => `/${known.normalize()}`.endsWith(`/${path}`) && pathFilter.has(known);
  return [...view.paths, ...view.skipped.keys()].filter(isMeant);
}

async function read(file: string, { first, last }: Lines, question: Question): Promise<Answer> {
  const { session } = question;
  const lines = await session.lines(file);
  const [from = 1, to = lines.length] = first === undefined ? [] : [first, last ?? first].sort((a, b) => a - b);
  if (first !== undefined && from > lines.length) {
    throw new DocentError("INVALID_INPUT", `${file} has ${count(lines.length, "line")}. Ask for lines up to there.`);
  }
  const [start, end] = [Math.max(1, from), Math.max(1, Math.min(to, lines.length))];
  const symbol = symbolAround((await session.facts([file])).get(file), start, end);
  const hit = { file, start, end, score: 1, ...named(symbol), content: lines.slice(start - 1, end) };
  return { intent: "read", hits: pageOf([hit], question), total: 1, notes: [], inFull: true };
}
