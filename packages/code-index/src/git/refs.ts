import { join } from "node:path";
import type { GitFolder } from "./locate.ts";
import { readGit } from "./read.ts";
import { noneFound, textOf } from "./run.ts";
import { Remembered } from "./stamps.ts";

export interface Head {
  /** `HEAD` when detached. */
  branch: string;
  /** Undefined before the first commit. */
  commit: string | undefined;
}

const ORIGIN_HEAD = "refs/remotes/origin/HEAD";

/** What git allows in a ref's name. It keeps out options and revision syntax such as `main:file` and `@{1}`. */
const isRefName = (name: string) => name.length < 250 && !/^[-/]|^$|\.\.|@\{|[\p{Cc} ~^:?*[\\]/u.test(name);

export const isCommitId = (name: string): boolean => /^[0-9a-f]{7,64}$/.test(name);

/** The branches of one repository, as they are at the moment of each call. */
export class Refs {
  readonly #folder: GitFolder;
  readonly #heads = new Remembered<Head>();
  readonly #targets = new Remembered<string | undefined>();
  readonly #commits = new Remembered<string | undefined>();

  constructor(folder: GitFolder) {
    this.#folder = folder;
  }

  head(signal?: AbortSignal): Promise<Head> {
    return this.#heads.get("HEAD", async () => {
      const ref = await this.#ask(["symbolic-ref", "--quiet", "HEAD"], signal);
      const commit = await (ref ? this.#firstCommit([ref], signal) : this.#verify("HEAD", signal));
      const value = { branch: ref?.replace(/^refs\/heads\//, "") ?? "HEAD", commit };
      return { value, files: this.#filesOf(ref ? [ref] : []) };
    });
  }

  /** The commit of a branch, a remote's branch, a tag or a commit id. */
  async resolve(name: string, signal?: AbortSignal): Promise<string | undefined> {
    if (name === "HEAD") return (await this.head(signal)).commit;
    if (!isRefName(name)) return undefined;
    const places = /^refs\/(heads|tags|remotes)\//.test(name)
      ? [""]
      : ["refs/heads/", "refs/remotes/origin/", "refs/remotes/", "refs/tags/"];
    const refs = places.map((place) => `${place}${name}`);
    const commit = await this.#commits.get(name, async () => ({
      value: await this.#firstCommit(refs, signal),
      files: this.#filesOf(refs),
    }));
    return commit ?? (isCommitId(name) ? this.#verify(name, signal) : undefined);
  }

  /** As `resolve`, and also an ancestor such as `HEAD~3` or `HEAD^`, to compare with. */
  async resolveBase(name: string, signal?: AbortSignal): Promise<string | undefined> {
    const [, tip = name, steps] = /^([^~^]+)((?:[~^]\d{0,4})+)$/.exec(name) ?? [];
    const commit = await this.resolve(tip, signal);
    return commit && steps ? this.#verify(`${commit}${steps}`, signal) : commit;
  }

  /** The latest first. */
  async branches(signal?: AbortSignal): Promise<string[]> {
    const args = ["for-each-ref", "--sort=-committerdate", "--format=%(refname)", "refs/heads", "refs/remotes"];
    const refs = (await this.#ask(args, signal))?.split("\n") ?? [];
    const names = refs.map((ref) => ref.replace(/^refs\/(heads|remotes\/origin|remotes)\//, ""));
    return [...new Set(names)].filter((name) => name && !/(^|\/)HEAD$/.test(name));
  }

  async defaultBranch(signal?: AbortSignal): Promise<string> {
    const head = await this.head(signal);
    if (this.#folder.bare && head.commit) return head.branch;
    const origin = await this.#targets.get(ORIGIN_HEAD, async () => ({
      value: await this.#ask(["symbolic-ref", "--quiet", ORIGIN_HEAD], signal),
      files: this.#filesOf([ORIGIN_HEAD]),
    }));
    for (const name of [origin?.replace("refs/remotes/origin/", ""), "main", "master", "trunk", "develop"]) {
      if (name && (await this.resolve(name, signal))) return name;
    }
    return head.commit ? head.branch : ((await this.branches(signal))[0] ?? head.branch);
  }

  #filesOf(refs: string[]): string[] {
    const { gitDir, commonDir } = this.#folder;
    const shared = [...refs, "packed-refs", "reftable/tables.list"].map((file) => join(commonDir, file));
    return [...shared, join(gitDir, "HEAD"), join(gitDir, "reftable/tables.list")];
  }

  /** Unlike `rev-parse`, `for-each-ref` complains of a damaged ref, and so tells it from one that does not exist. */
  async #firstCommit(refs: string[], signal?: AbortSignal): Promise<string | undefined> {
    const listed = await this.#ask(
      ["for-each-ref", "--format=%(refname) %(objecttype) %(objectname)", ...refs],
      signal,
    );
    const rows = listed?.split("\n").map((line) => line.split(" ")) ?? [];
    for (const ref of refs) {
      const [, type, id = ""] = rows.find(([name]) => name?.normalize() === ref.normalize()) ?? [];
      if (type === "commit") return id;
      if (type === "tag") return this.#verify(id, signal);
    }
    return undefined;
  }

  #verify(revision: string, signal?: AbortSignal): Promise<string | undefined> {
    return this.#ask(["rev-parse", "--quiet", "--verify", `${revision}^{commit}`], signal);
  }

  #ask(args: string[], signal?: AbortSignal): Promise<string | undefined> {
    return readGit(this.#folder, args, { signal }).then(textOf, noneFound);
  }
}
