import { grouped } from "@docent/common/lists";
import { type Answer, count, type Hit } from "../../hit.ts";
import type { Session } from "../../session.ts";
import { pageOf, type Question } from "../question.ts";
import { NAME_ONLY } from "../related.ts";
import { gapsOf } from "./gaps.ts";
import { MAX_GUESSES } from "./impact.ts";
import { nothingReached, TOKENS_EACH } from "./reach.ts";
import { headingOf, keyOf, titleOf } from "./spot.ts";
import { type Certainty, type Link, type Step, type Verb, weakerOf } from "./step.ts";
import { namedSubjects } from "./subjects.ts";
import { answerTrailEnds } from "./trail-ends.ts";
import { walk } from "./walk.ts";
import { callsDown, MAX_TRACED, walkDown } from "./walk-down.ts";

export const MAX_PATHS = 5;

/** One hop of a path: what `from` does at a line, and to whom. */
interface Hop {
  from: Step;
  to: Step;
  verb: Verb;
  via?: string;
  line: number;
  certainty: Certainty;
}

/** The shortest paths of calls from one symbol to another, or else where the calls of the first end. */
export async function answerTrace({ from, to }: { from: string; to: string }, question: Question): Promise<Answer> {
  const { session, pathFilter } = question;
  const start = await namedSubjects([from], question);
  const end = await namedSubjects([to], question);
  const notes = [...new Set([...start.notes, ...end.notes])];
  if (start.subjects.every(({ outsideName }) => outsideName))
    return { ...nothingReached("trace", { notes, gaps: start.gaps }), isFallback: start.isUnknown };

  const [starts, ends] = [start, end].map(({ subjects }) => new Set(subjects.map(keyOf)));
  const isStart = (step: Step) => step.hops > 0 && starts?.has(keyOf(step)) === true;
  const isEnd = (step: Step) => step.hops > 0 && ends?.has(keyOf(step)) === true;
  const down = await walkDown(start.subjects, isEnd, session);
  let paths = pathsFrom(down.steps.filter(isEnd)).map(hopsDown);
  const gaps: string[] = [];
  if (paths.length === 0 && end.subjects.length > 0) {
    // From the far end, calls on values of unknown type and functions that are handed on can be followed too.
    const isEnough = (steps: Step[]) => steps.length >= MAX_TRACED || steps.some(isStart);
    const up = await walk(end, { isEnough, maxGuesses: MAX_GUESSES, seeksWhatRuns: false }, question);
    paths = pathsFrom(up.steps.filter(isStart)).map(hopsUp).filter(isCallPath);
    if (paths.length === 0) gaps.push(...end.gaps, ...(await gapsOf(up, session)));
  }
  if (paths.length === 0) {
    const verdict = `No path of calls ${gaps.length > 0 ? "could be confirmed" : "was found"} from ${from} to ${to}.`;
    return answerTrailEnds(down, { notes: end.subjects.length > 0 ? [...notes, verdict] : notes, gaps }, question);
  }

  const shown = paths.slice(0, MAX_PATHS);
  notes.push(...shown.map(describe));
  if (paths.length > MAX_PATHS) notes.push(`More than ${MAX_PATHS} paths are as short. A qualified name narrows them.`);
  const rows = rowsOf(shown).filter(({ step }) => !step.outsideName && pathFilter.has(step.path));
  const hits = await Promise.all(pageOf(rows, question).map((row) => hitOfRow(row, session)));
  return { intent: "trace", hits, total: rows.length, notes, gaps, tokensEach: TOKENS_EACH };
}

/** The chains of links from some steps back to a subject, the surest first, and one more than are shown. */
function pathsFrom(steps: Step[]): Chain[] {
  const chains: Chain[] = [];
  const extend = (step: Step, chain: Chain) => {
    if (chains.length > MAX_PATHS) return;
    if (step.hops === 0) chains.push(chain);
    for (const [link] of grouped(step.links, ({ toward }) => toward).values())
      extend(link.toward, [...chain, { step, link }]);
  };
  for (const step of steps) extend(step, []);
  return chains;
}

type Chain = { step: Step; link: Link }[];

const hopsUp = (chain: Chain): Hop[] => chain.map(({ step, link }) => ({ ...link, from: step, to: link.toward }));

const hopsDown = (chain: Chain): Hop[] =>
  chain.map(({ step, link }) => ({ ...link, from: link.toward, to: step })).reverse();

/** To name a type or to share a signature is not to call. */
const isCallPath = (hops: Hop[]) => hops.every(({ verb }) => callsDown(verb));

/** A request is named by its endpoint as well as by its handler. */
function targetOf({ to, verb, via }: Hop, between: string): string {
  return verb === "requests" && via && to.definition ? `${via}${between}${titleOf(to)}` : titleOf(to);
}

function describe(hops: Hop[]): string {
  const marked = hops.map((hop) => `${targetOf(hop, " → ")}${hop.certainty === "name" ? ` ${NAME_ONLY}` : ""}`);
  const titles = [...hops.slice(0, 1).map(({ from }) => titleOf(from)), ...marked];
  return `${count(hops.length, "hop")}: ${titles.join(" → ")}`;
}

interface Row {
  step: Step;
  /** What it does next on each path. The last of a path does nothing. */
  hops: Hop[];
  certainty: Certainty;
}

/** Each symbol once, in the order of the paths. It is as certain as the surest way that leads to it and on from it. */
function rowsOf(paths: Hop[][]): Row[] {
  const rows = new Map<string, Row>();
  const rowOf = (step: Step, certainty: Certainty) => {
    const row = rows.get(keyOf(step)) ?? { step, hops: [], certainty };
    rows.set(keyOf(step), row);
    return row;
  };
  for (const hops of paths) {
    let certainty: Certainty = "compiler";
    for (const hop of hops) {
      certainty = weakerOf(certainty, hop.certainty);
      rowOf(hop.from, certainty).hops.push(hop);
    }
    for (const { to } of hops.slice(-1)) rowOf(to, certainty);
  }
  return [...rows.values()];
}

async function hitOfRow({ step, hops, certainty }: Row, session: Session): Promise<Hit> {
  const whole = step.label ?? step.definition?.symbol;
  const first = step.definition?.symbol.line ?? whole?.start ?? 1;
  const lines = hops.length > 0 ? [...new Set(hops.map(({ line }) => line))] : [first];
  const text = await session.lines(step.path);
  const phrases = hops.map(
    (hop) => `${hop.verb} ${targetOf(hop, ", served by ")}${hop.certainty === "name" ? ` ${NAME_ONLY}` : ""}`,
  );
  return {
    file: step.path,
    start: whole?.start ?? lines[0] ?? 1,
    end: whole?.end ?? lines[0] ?? 1,
    score: 1,
    ...headingOf(step),
    content: lines.map((line) => `${line}: ${text[line - 1]?.trim() ?? ""}`),
    format: "text",
    related: [...new Set(phrases)],
    certainty,
  };
}
