import { messageOf } from "@docent/common/errors";
import type { ToolContext } from "@docent/common/tools/definition";
import type { OpenRepositories } from "../repositories/open-repositories.ts";
import type { Source } from "../repositories/source.ts";
import type { Reached } from "./answers/http/actions.ts";
import type { Opened } from "./answers/http/traffic.ts";
import { freshnessOf } from "./freshness.ts";
import { forRemoteCaller } from "./remote.ts";
import { Session } from "./session.ts";
import { inTime } from "./wait.ts";

/**
 * Brings some repositories up to date, and keeps them open while some work reads them. Only a failure of the first is an
 * error. Any other, and an index that is not whole in time, is a gap.
 */
export async function reach<Result>(
  first: Source | undefined,
  others: Source[],
  repositories: OpenRepositories,
  { caller, signal, waitMs }: ToolContext & { waitMs: number },
  work: (reached: Reached) => Promise<Result>,
): Promise<Result> {
  const finished = new AbortController();
  const release = new Promise((resolve) => finished.signal.addEventListener("abort", resolve));
  const gaps: string[] = [];
  const open = (source: Source) =>
    new Promise<Opened | undefined>((resolve, reject) => {
      const using = repositories.use(source, async (repository) => {
        const tracker = await repository.tracker(undefined, { commitsOnly: caller.remote });
        const fresh = await inTime(tracker.update(), waitMs);
        const view = fresh ?? tracker.partial();
        const state = freshnessOf({ repository, tracker, view, isFresh: fresh !== undefined }, caller);
        gaps.push(...state.gaps.map((gap) => `In ${source.name}: ${gap}`));
        resolve(view && { repository, session: await Session.open(view, signal) });
        await release;
      });
      using.catch(reject);
    });
  const openOther = (source: Source) =>
    open(source).catch((error) => {
      gaps.push(`${source.name} was not examined: ${messageOf(caller.remote ? forRemoteCaller(error) : error)}`);
      return undefined;
    });
  try {
    const [own, ...rest] = await Promise.all([first && open(first), ...others.map(openOther)]);
    const opened = first && !own ? [] : [own, ...rest].filter((one) => one !== undefined);
    return await work({ opened, gaps });
  } finally {
    finished.abort();
  }
}
