import type { Check } from "@docent/common/daemon/report";
import { failureOf } from "@docent/common/errors";
import type { OpenRepositories } from "./open-repositories.ts";
import type { Source } from "./source.ts";

/** What is wrong with a configured repository's folder or clone, if anything. It fetches nothing. */
export async function checkSource(
  source: Source,
  repositories: OpenRepositories,
  signal: AbortSignal,
): Promise<Check[]> {
  const name = `repository ${source.name}`;
  try {
    const { fetcher } = (await repositories.open(source)).parts;
    if (fetcher?.error) return [{ name, status: "warning", detail: fetcher.error }];
    if (fetcher?.clone.fetchedAt === undefined || (await fetcher.clone.isReadable(signal))) return [];
    const fix = "None is needed while its remote can be reached: the next query clones it again.";
    return [{ name, status: "warning", detail: "its clone is damaged", fix }];
  } catch (error) {
    const { cause, fix } = failureOf(error);
    return [{ name, status: "fault", detail: cause, fix }];
  }
}
