import type { Repository } from "../../../repositories/repository.ts";

const NAMED = 5;

/** The first few of a list, and how many follow. */
export function someOf(names: string[], most = NAMED): string {
  const more = names.length > most ? `, and ${names.length - most} more` : "";
  return `${names.slice(0, most).join(", ")}${more}`;
}

export function howToDeepen({ parts }: Repository): string {
  return parts.fetcher ? "Its remote is shallow too, so use a whole one." : '"git fetch --unshallow" gets the rest.';
}

export function shallowGap(ends: string[], repository: Repository): string {
  const ids = someOf(ends.map((id) => id.slice(0, 7)));
  return `This shallow clone ends at ${ids}, so what changed there and before is unknown. ${howToDeepen(repository)}`;
}
