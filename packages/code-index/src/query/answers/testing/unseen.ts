import type { Session } from "../../session.ts";
import { titlesOf } from "../reach/spot.ts";
import type { Step } from "../reach/step.ts";

const MAX_NAMED = 3;
const EXAMPLE_IN_COMMENT = /^\s*(?:\/\/[/!] ?```|>>> |iex> )/;

/** The ways in which a test may run the steps without any line that leads there. */
export async function unseenWays(steps: Step[], session: Session): Promise<string[]> {
  const gaps: string[] = [];
  // The requests for a route whose path is known have been followed.
  const isUnfollowed = ({ endpoints }: Step) => !endpoints || endpoints.some((title) => title.includes("{?"));
  const entries = steps.filter((step) => ["route", "handler", "main"].includes(step.entry ?? "") && isUnfollowed(step));
  if (entries.length > 0) {
    const names = titlesOf(entries, MAX_NAMED);
    gaps.push(
      `A test may also get there through a request or a command (${names}). Of those, only the ones named after it are listed.`,
    );
  }
  const serving = new Set(steps.flatMap(({ links }) => links.map(({ toward }) => toward)));
  const isTopLevel = (step: Step) => !step.definition && !step.label && !step.isTest && !serving.has(step);
  const loaded = steps.filter(
    (step) => step.entry === "top-level code" || (isTopLevel(step) && step.links.some(({ verb }) => verb === "calls")),
  );
  if (loaded.length > 0) {
    gaps.push(
      `It is also reached on loading, from ${titlesOf(loaded, MAX_NAMED)}. The tests that get there only so are not listed.`,
    );
  }
  const documented: Step[] = [];
  for (const step of steps.filter(({ hops, isTest }) => hops <= 1 && !isTest)) {
    const { start = 1, end = 0 } = step.definition?.symbol ?? {};
    const lines = (await session.lines(step.path)).slice(start - 1, end);
    if (lines.some((line) => EXAMPLE_IN_COMMENT.test(line))) documented.push(step);
  }
  if (documented.length > 0) {
    gaps.push(
      `The examples in the documentation of ${titlesOf(documented, MAX_NAMED)} may run as tests too, and are not listed.`,
    );
  }
  return gaps;
}
