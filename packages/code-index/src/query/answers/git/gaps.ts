import type { Repository } from "../../../repositories/repository.ts";
import { some } from "../../hit.ts";

export function howToDeepen({ parts }: Repository): string {
  return parts.fetcher ? "Its remote is shallow too, so use a whole one." : '"git fetch --unshallow" gets the rest.';
}

export function shallowGap(ends: string[], repository: Repository): string {
  const ids = some(ends.map((id) => id.slice(0, 7)));
  return `This shallow clone ends at ${ids}, so what changed there and before is unknown. ${howToDeepen(repository)}`;
}
