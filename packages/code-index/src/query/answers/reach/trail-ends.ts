import { referencesOf } from "../../../languages/facts.ts";
import { type Answer, count, type Hit, type Remarks, some } from "../../hit.ts";
import type { Session } from "../../session.ts";
import { pageOf, type Question } from "../question.ts";
import { NAME_ONLY } from "../related.ts";
import { TOKENS_EACH } from "./reach.ts";
import { headingOf, titleOf } from "./spot.ts";
import { type Step, weakerOf } from "./step.ts";
import { MAX_TRACED, type WalkDown } from "./walk-down.ts";

const MAX_NAMED = 6;

/** For a trace that does not arrive: the symbols at which its calls leave the repository or cannot be followed. */
export async function answerTrailEnds(down: WalkDown, remarks: Remarks, question: Question): Promise<Answer> {
  const inScope = down.ends.filter(({ path }) => question.pathFilter.has(path));
  const ends = await leavingFirst(inScope, question.session);
  const hits = await Promise.all(pageOf(ends, question).map((step) => hitOfEnd(step, question.session)));
  const notes = [...remarks.notes, `The trail ends in ${count(ends.length, "place")}, and those are the results.`];
  const starts = down.steps.filter((step) => step.hops === 0 && !ends.includes(step));
  const reasons = await reasonsOf(starts, question.session);
  if (reasons.length > 0) notes.push(`Its start also ${reasons.join("; and ")}.`);
  const gaps = [...remarks.gaps];
  if (down.isCut) gaps.push(`The trail was followed through its first ${MAX_TRACED} symbols. Begin further along it.`);
  return { intent: "trace", hits, total: ends.length, notes, gaps, tokensEach: TOKENS_EACH };
}

/** A trail that goes on outside the repository tells more than one that ends in a getter. */
async function leavingFirst(ends: Step[], session: Session): Promise<Step[]> {
  const facts = await session.facts([...new Set(ends.map(({ path }) => path))]);
  const leaves = ({ path, definition }: Step) => {
    const ofFile = facts.get(path);
    const { line = 0, end = 0 } = definition?.symbol ?? {};
    return ofFile !== undefined && referencesOf(ofFile, undefined, [line, end]).some(({ kind }) => kind === "call");
  };
  return [...ends.filter(leaves), ...ends.filter((step) => !leaves(step))];
}

async function hitOfEnd(step: Step, session: Session): Promise<Hit> {
  const { path, definition } = step;
  const { start = 1, end = 1, line = 1 } = definition?.symbol ?? {};
  const way: string[] = [];
  for (let [link] = step.links; link; [link] = link.toward.links) {
    way.unshift(`${titleOf(link.toward)} →${link.certainty === "name" ? ` ${NAME_ONLY}` : ""}`);
  }
  const reasons = await reasonsOf([step], session);
  return {
    file: path,
    start,
    end,
    score: 1,
    ...headingOf(step),
    content: [`${line}: ${(await session.lines(path))[line - 1]?.trim() ?? ""}`],
    format: "text",
    related: [
      ...(way.length > 0 ? [`${way.join(" ")} ${titleOf(step)}`] : []),
      ...(reasons.length > 0 ? reasons : ["calls nothing by name"]),
    ],
    certainty: weakerOf(step.certainty, "resolved"),
  };
}

/** The calls of some steps that lead to nothing in the repository. */
async function reasonsOf(steps: Step[], { graph, signal }: Session): Promise<string[]> {
  const ids = steps.flatMap(({ definition }) => definition?.id ?? []);
  const { outside, unfollowed } = await graph.calleesOf(ids, { signal });
  return [
    ...(outside.length > 0 ? [`calls what this repository does not define: ${some(outside, MAX_NAMED)}`] : []),
    ...(unfollowed.length > 0 ? [`makes calls on values of unknown type: ${some(unfollowed, MAX_NAMED)}`] : []),
  ];
}
