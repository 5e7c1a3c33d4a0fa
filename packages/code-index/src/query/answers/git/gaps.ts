import type { Repository } from "../../../repositories/repository.ts";
import { some } from "../../hit.ts";
import type { Question } from "../question.ts";

/** A start that was not understood must not pass for one that was applied. */
export function unknownStartGaps({ branches }: Question): string[] {
  if (branches?.unknownStart === undefined) return [];
  const problem = `${JSON.stringify(branches.unknownStart)} is no branch, tag or commit, so "since" was not applied.`;
  return [`${problem} Name one, or ask without intent, as in "what changed in the last 3 days".`];
}

export function howToDeepen({ parts }: Repository): string {
  return parts.fetcher ? "Its remote is shallow too, so use a whole one." : '"git fetch --unshallow" gets the rest.';
}

export function shallowGap(ends: string[], repository: Repository): string {
  const ids = some(ends.map((id) => id.slice(0, 7)));
  return `This shallow clone ends at ${ids}, so what changed there and before is unknown. ${howToDeepen(repository)}`;
}
