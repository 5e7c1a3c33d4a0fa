import { DocentError } from "@docent/common/errors";
import type { Span } from "../../../git/line-history.ts";
import type { GitFolder } from "../../../git/locate.ts";
import { type CodeSymbol, holdsValue } from "../../../languages/facts.ts";
import { count } from "../../hit.ts";
import { lineRangeIn } from "../../intents/line-range.ts";
import { hasCodeName, nameIn, splitOutsideBrackets, subjectIn } from "../../intents/subject.ts";
import { EVERYWHERE } from "../../path-filter.ts";
import { endpointNamed } from "../http/endpoint.ts";
import { ambiguityNote } from "../links/sentences.ts";
import type { Question } from "../question.ts";
import { matchingFiles } from "../read.ts";
import { partnersOf } from "./changed-symbols.ts";
import { hunksOf, lineMover, linesOf, textOfLines } from "./hunks.ts";
import { changesSince } from "./listed.ts";
import { originsOf } from "./symbol-commits.ts";
import { compareVersions } from "./versions.ts";

/** Lines of the view whose history is wanted. */
export interface Tracked extends Span {
  symbol?: CodeSymbol;
}

/** The symbols or lines that the topic of a question about history names. Undefined where it is anything else. */
export async function trackedIn(
  isExplicit: boolean,
  question: Question,
): Promise<{ tracked: Tracked[]; notes: string[] } | undefined> {
  const { session, pathFilter, branches } = question;
  const topic = (branches?.topic ?? "").replace(/^(?:of|for|to|in|on|touching) | (?:since|on|from)$/gi, "").trim();
  const endpoint = await endpointNamed(topic, question);
  if (endpoint) {
    const tracked = endpoint.routes.map(({ handler: { path, line, end } }) => ({ path, start: line, end }));
    return { tracked, notes: endpoint.notes };
  }
  const lines = await linesNamed(topic, question);
  if (lines) return { tracked: [lines], notes: [] };

  const subject = isExplicit ? undefined : subjectIn(topic);
  const names = subject?.names ?? splitOutsideBrackets(topic).map((name) => name.trim());
  const tracked: Tracked[] = [];
  const notes: string[] = [];
  for (const name of names) {
    const isPlace = session.view.paths.some((path) => `/${path}/`.includes(`/${name}/`));
    if (isPlace || !(nameIn(name) || /^\S+:\S+$/.test(name))) return undefined;
    // In "recent changes in auth" the word is a topic, even if a function has that name.
    const isSpeltAsCode = hasCodeName(topic) || /\p{Lu}/u.test(name) || topic !== name;
    if (!isSpeltAsCode && !isExplicit) return undefined;
    const all = await session.graph.definitions(subject?.within ? `${subject.within}:${name}` : name, session.signal);
    const definitions = all.filter(
      ({ path, symbol }) =>
        pathFilter.has(path) && symbol.kind !== "namespace" && (isSpeltAsCode || !holdsValue(symbol.kind)),
    );
    if (!definitions.some(({ symbol }) => name.includes(symbol.name))) return undefined;
    // A type's lines hold its constructors.
    const outermost = definitions.filter(
      ({ path, symbol }) => !definitions.some((other) => other.path === path && other.index === symbol.parent),
    );
    tracked.push(...outermost.map(({ path, symbol }) => ({ path, start: symbol.start, end: symbol.end, symbol })));
    notes.push(...ambiguityNote(name, outermost));
  }
  return { tracked, notes };
}

async function linesNamed(topic: string, question: Question): Promise<Tracked | undefined> {
  const range = lineRangeIn(topic);
  const [path, another] = range ? matchingFiles(range.path, question) : [];
  if (!range || path === undefined || another !== undefined) return undefined;
  const { length } = await question.session.lines(path);
  const ends = [range.first, range.last ?? range.first];
  const start = Math.max(1, Math.min(...ends));
  if (start > length)
    throw new DocentError("INVALID_INPUT", `${path} has ${count(length, "line")}. Ask for lines up to there.`);
  return { path, start, end: Math.max(start, Math.min(length, Math.max(...ends))) };
}

interface Committed {
  /** Undefined where the last commit lacks the lines. */
  span: Span | undefined;
  /** The lines that were added and removed since. */
  edits: string[];
  gaps: string[];
}

/** Where the view's last commit has some lines of the view. */
export async function committedStateOf(tracked: Tracked, git: GitFolder, question: Question): Promise<Committed> {
  const { session, isWorkingTree } = question;
  const { path } = tracked;
  const onlyThere = { ...question, pathFilter: { text: path, has: (other: string) => other === path } };
  const changes = isWorkingTree ? await changesSince(session.view.commit || undefined, git, onlyThere) : [];
  const [{ diff } = {}] = await compareVersions(changes, git, session);
  if (!diff) return { span: tracked, edits: [], gaps: [] };
  if ("problem" in diff) {
    const gap = `${path} cannot be compared with its last commit (${diff.problem}). Ask with "branch": "HEAD".`;
    return { span: undefined, edits: [], gaps: [gap] };
  }

  const span = (await sameSymbolIn(diff.old, tracked, question)) ?? sameLinesIn(diff, tracked);
  const origin = span ? undefined : await uncommittedOrigin(tracked, git, question);
  if (origin) return { span: origin, edits: [`(moved from ${origin.path})`], gaps: [] };
  const textAt = (text: string, at: Span | undefined) =>
    textOfLines(at ? linesOf(text).slice(at.start - 1, at.end) : []);
  const hunks = hunksOf(textAt(diff.old, span), textAt(diff.changed, tracked), 0) ?? [];
  return { span, edits: hunks.flatMap(({ lines }) => lines), gaps: [] };
}

/** Where a symbol that is new to its file was moved from, since the last commit. */
async function uncommittedOrigin(
  { path, symbol }: Tracked,
  git: GitFolder,
  question: Question,
): Promise<Span | undefined> {
  if (!symbol) return undefined;
  const everywhere = { ...question, pathFilter: EVERYWHERE };
  const changes = await changesSince(question.session.view.commit || undefined, git, everywhere);
  const [origin, another] = (await originsOf(symbol, path, changes, git, question)).origins;
  return another ? undefined : origin;
}

async function sameSymbolIn(old: string, { path, symbol }: Tracked, question: Question): Promise<Span | undefined> {
  const { session, repository } = question;
  const now = (await session.facts([path])).get(path);
  if (!symbol || !now) return undefined;
  const partners = partnersOf(now, await repository.factsOf(path, old, session.signal));
  const [, former] = [...partners].find(([one]) => one.name === symbol.name && one.line === symbol.line) ?? [];
  return former && { path, start: former.start, end: former.end };
}

/** For what has no name, or has been given another: from its first line that was there to its last. */
function sameLinesIn({ old, changed }: { old: string; changed: string }, { path, start, end }: Span): Span | undefined {
  const move = lineMover(changed, old);
  if (!move) return undefined;
  const [oldLines, newLines] = [linesOf(old), linesOf(changed)];
  const wasThere = (text: string, at: number) => /\w/.test(text) && oldLines[move(start + at) - 1] === text;
  if (!newLines.slice(start - 1, end).some(wasThere)) return undefined;
  return { path, start: move(start), end: Math.max(move(start), Math.min(move(end), oldLines.length)) };
}
