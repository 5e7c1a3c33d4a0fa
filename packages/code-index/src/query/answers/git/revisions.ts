import { DocentError } from "@docent/common/errors";
import { shallowEnds } from "../../../git/history.ts";
import type { Repository } from "../../../repositories/repository.ts";
import { howToDeepen } from "./gaps.ts";

const BEFORE_BASE = /^(since|from|against|vs\.?|versus|with|to|than|between)$/i;
/** Such a word after "since" can only be meant as a revision. */
const PLAINLY_A_REVISION = /\w[~^]|@\{|^v\d+(\.\d+)+$|^(?=.*\d)(?=.*[a-f])[0-9a-f]{7,64}$/;
const PLAINLY_A_PATH = /\*|\/$|\.[a-z]{1,4}$/;
/** The dots in `../a` and `app/[...slug]` belong to a path. */
const RANGE = /(?<=^| )([^ [(]*[^ ./[(])?\.{2,3}([^ ./][^ ]*)?(?= |$)/;

interface Revisions {
  /** The one that the question is about. */
  branch?: string;
  /** The one to compare with. */
  base?: string;
  /** The words that are left. */
  topic: string;
  /** What follows "since" and names no revision, such as a date. */
  unknownStart?: string;
}

/** The branches, tags and commits that a question names. `asked` is the call's `branch`. */
export async function branchesNamedIn(
  { kind, topic, isExplicit }: { kind: "history" | "changes"; topic: string; isExplicit?: boolean },
  asked: string | undefined,
  repository: Repository,
  signal: AbortSignal,
): Promise<Revisions> {
  const { refs } = repository;
  if (!refs) return { topic };
  // A branch may have been pushed since the last fetch.
  const { fetcher } = repository.parts;
  if (fetcher && isExplicit && kind === "changes" && (await lacksRevision(topic, repository, signal))) {
    await fetcher.fetch().catch(() => {});
  }
  const spelledOut = await spellOutRange(topic, repository, signal);
  const words = spelledOut.split(" ").map((word) => word.replace(/^[`"'(]+|[`"'),]+$/g, ""));
  const known = new Set(await refs.branches(signal));

  const [only = ""] = words;
  if (kind === "changes" && isExplicit && words.length === 1) {
    // Another branch alone is the one whose changes are wanted. Any other revision is where they start.
    const isSubject = known.has(only) && asked === undefined && only !== (await repository.defaultBranch());
    if (isSubject) return { branch: only, topic: "" };
    if (await refs.resolveBase(only, signal)) return { base: only, topic: "" };
    if (PLAINLY_A_REVISION.test(only)) throw await unknownRevision(only, repository, signal);
  }

  const found: Omit<Revisions, "topic"> = {};
  const rest: string[] = [];
  for (const [at, word] of words.entries()) {
    const isBase = BEFORE_BASE.test(words[at - 1] ?? "");
    // In "recent changes in auth" the word is a topic, even if a branch has that name.
    const isMeant =
      kind === "changes" ||
      /[/-]/.test(word) ||
      /^(on|branch|since) | branch$/i.test(`${words[at - 1]} ${words[at + 1]}`);
    // A tag or a commit counts only where the wording expects one.
    const isStart = words[at - 1]?.toLowerCase() === "since";
    const isEnd = spelledOut !== topic && words[at - 1] === "on";
    const isExpected = isStart || isEnd || (isBase && /\d|^HEAD\b|^origin\//.test(word));
    const isRevision = (known.has(word) && isMeant) || (isExpected && (await refs.resolveBase(word, signal)));
    if (!isRevision && isExpected && PLAINLY_A_REVISION.test(word)) {
      throw await unknownRevision(word, repository, signal);
    }
    if (!isRevision && isStart) {
      return { ...found, topic: rest.slice(0, -1).join(" "), unknownStart: words.slice(at).join(" ") };
    }
    if (!isRevision) rest.push(word);
    else if (isBase) found.base ??= word;
    else if (asked === undefined) found.branch ??= await asBranch(word, repository, signal);
  }
  return { ...found, topic: rest.join(" ") };
}

async function lacksRevision(topic: string, { refs }: Repository, signal: AbortSignal): Promise<boolean> {
  const names = topic.replace(/^since /, "").split(/\.{2,3}/);
  for (const name of names.filter((name) => /^\S+$/.test(name) && !PLAINLY_A_PATH.test(name))) {
    if (!(await refs?.resolveBase(name, signal))) return true;
  }
  return false;
}

/** An ancestor such as `HEAD^` is opened by its id. */
async function asBranch(revision: string, { refs }: Repository, signal: AbortSignal): Promise<string | undefined> {
  return /[~^]/.test(revision) ? refs?.resolveBase(revision, signal) : revision;
}

/** Rewrites git's `a..b` as "since a on b". An end that is left out is the tip, as in git. */
async function spellOutRange(topic: string, repository: Repository, signal: AbortSignal): Promise<string> {
  const [range, from, to] = RANGE.exec(topic) ?? [];
  if (range === undefined || (!from && !to)) return topic;
  for (const end of [from, to]) {
    if (end && !(await repository.refs?.resolveBase(end, signal))) throw await unknownRevision(end, repository, signal);
  }
  return topic.replace(RANGE, () => `since ${from || "HEAD"}${to ? ` on ${to}` : ""}`);
}

export async function unknownRevision(name: string, repository: Repository, signal: AbortSignal): Promise<DocentError> {
  const { git, source } = repository.parts;
  const tip = (await repository.refs?.head(signal))?.commit;
  const isShallow = git && tip && (await shallowEnds(git, { tip }, signal)).length > 0;
  const fix = isShallow ? `The clone is shallow. ${howToDeepen(repository)}` : "Name a branch, a tag or a commit.";
  return new DocentError("BRANCH_NOT_FOUND", `"${source.name}" has no revision ${JSON.stringify(name)}`, { fix });
}
