import { mergeBase, shallowEnds } from "../../../git/history.ts";
import type { GitFolder } from "../../../git/locate.ts";
import type { Question } from "../question.ts";
import { howToDeepen } from "./gaps.ts";
import { unknownRevision } from "./revisions.ts";

interface Base {
  /** The commit to compare the view with. Without one, every file is new. */
  base: string | undefined;
  baseName: string;
  /** Set where that commit cannot be known. */
  gap?: string;
}

/** Where the view's branch left the one that it is compared with, or for what is not committed, its own last commit. */
export async function baseOf(uncommitted: boolean, git: GitFolder, question: Question): Promise<Base> {
  const { session, repository, branches } = question;
  const { view, signal } = session;
  const tip = view.commit;
  const baseName = branches?.base ?? (await repository.defaultBranch());
  if (uncommitted || !tip) return { base: tip || undefined, baseName };
  const baseTip = await repository.refs?.resolveBase(baseName, signal);
  if (baseTip === undefined) throw await unknownRevision(baseName, repository, signal);
  const base = await mergeBase(git, baseTip, tip, signal);
  if (base) return { base, baseName };

  const ends = await Promise.all([tip, baseTip].map((one) => shallowEnds(git, { tip: one }, signal)));
  if (ends.flat().length === 0) return { base, baseName };
  const problem = `This shallow clone lacks the commit where ${view.branch} left ${baseName}, so nothing was compared.`;
  return { base, baseName, gap: `${problem} ${howToDeepen(repository)}` };
}
