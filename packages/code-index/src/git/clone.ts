import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DocentError } from "@docent/common/errors";
import { StateFile } from "@docent/common/state-file";
import * as z from "zod";
import type { GitFolder } from "./locate.ts";
import { type Remote, readRemote, transfer } from "./remote.ts";
import { GitError, type GitOptions, gitText } from "./run.ts";

/** What git says of an object whose bytes are wrong. A check of the links between objects would not find it. */
const CORRUPT = /corrupt|inflate|is empty|unable to (unpack|parse|stream)|failed to (read|apply) delta|bad offset/;
/** A new clone grows in this folder inside the old one, so that no read sees half of it. */
const FRESH = "fresh.git";
const REMOVAL = { recursive: true, force: true, maxRetries: 3 };
const FETCH_TIMEOUT_MS = 30 * 60_000;
const fetchRecord = z.object({ fetchedAt: z.number() });

/** A URL, or any text that holds some, without passwords and tokens. */
export function withoutCredentials(text: string): string {
  return text
    .replace(/\b(https?:\/\/)[^\s/]*@/gi, "$1")
    .replace(/(:\/\/[^\s/:@]*):[^\s/]*@/g, "$1@")
    .replace(/\b(https?:\/\/[^\s?]*)\?[^\s']*/gi, "$1");
}

/** Docent's own bare copy of a remote repository. The URL is never written to disk, since it may hold a token. */
export class Clone {
  readonly folder: GitFolder;
  readonly #url: string;
  readonly #record: StateFile<z.output<typeof fetchRecord>>;
  /** When the last good fetch began; undefined until there has been one. */
  fetchedAt: number | undefined;
  /** When this process last made the clone from nothing. */
  madeAt: number | undefined;

  constructor(url: string, cwd: string) {
    this.#url = url;
    // Only the files of a working tree are hashed, so a clone's algorithm is never read from here.
    this.folder = { cwd, prefix: "", gitDir: cwd, commonDir: cwd, bare: true, hashAlgorithm: "sha1" };
    this.#record = new StateFile(join(cwd, "fetched.json"), fetchRecord);
    this.fetchedAt = this.#record.readCache()?.fetchedAt;
  }

  /** Brings the clone up to date, or makes it if it is missing or damaged. Only one call may run at a time. */
  async fetch(stop: AbortSignal, { isDamaged }: { isDamaged: boolean }): Promise<void> {
    const startedAt = Date.now();
    const signal = AbortSignal.any([stop, AbortSignal.timeout(FETCH_TIMEOUT_MS)]);
    rmSync(join(this.folder.cwd, FRESH), REMOVAL);
    await this.#withRemote(isDamaged ? "replace the damaged clone of" : "fetch", signal, async (remote) => {
      const isUpdated = !isDamaged && (await this.#update(remote, signal));
      if (!isUpdated) await this.#make(remote, signal);
    });
    this.#record.write({ fetchedAt: startedAt });
    this.fetchedAt = startedAt;
  }

  /** Fails as a fetch would where git cannot read the remote, and fetches nothing. */
  probe(signal: AbortSignal): Promise<void> {
    return this.#withRemote("fetch", signal, async () => {});
  }

  async #withRemote(task: string, signal: AbortSignal, work: (remote: Remote) => Promise<void>): Promise<void> {
    const shown = withoutCredentials(this.#url);
    if (/^-|^\w+::|\p{Cc}/u.test(this.#url)) {
      throw new DocentError("INVALID_INPUT", `${JSON.stringify(shown)} is not a git URL. Use https, ssh, git or file.`);
    }
    mkdirSync(this.folder.cwd, { recursive: true, mode: 0o700 });
    try {
      await work(await readRemote(this.#url, this.#optionsFor(join(this.folder.cwd, FRESH), signal)));
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      const fix = "Check the URL, and that git can reach it without asking for a password.";
      throw new DocentError("GIT_FAILED", `cannot ${task} ${shown}: ${withoutCredentials(error.detail)}`, { fix });
    }
  }

  /** Whether the clone is to blame for what git complained of. */
  async isDamaged(complaint: string, signal: AbortSignal): Promise<boolean> {
    if (CORRUPT.test(complaint)) return true;
    const check = ["fsck", "--connectivity-only", "--no-dangling", "--no-progress"];
    return (await this.#ask(check, signal)) === undefined;
  }

  /** A quick look, which finds a clone that git cannot open or whose pack is cut short. */
  async isReadable(signal: AbortSignal): Promise<boolean> {
    return (await this.#ask(["rev-list", "--all", "--max-count=1"], signal)) !== undefined;
  }

  /** False where the clone is of no use. */
  async #update(remote: Remote, signal: AbortSignal): Promise<boolean> {
    if (this.fetchedAt === undefined) return false;
    const shape = await this.#ask(["rev-parse", "--is-bare-repository", "--show-object-format"], signal);
    if (shape !== `true\n${remote.hashAlgorithm}`) return false;
    this.#removeLocks();
    try {
      await transfer(remote, this.#optionsFor(this.folder.cwd, signal));
      return true;
    } catch (error) {
      if (error instanceof GitError && (await this.isDamaged(error.detail, signal))) return false;
      throw error;
    }
  }

  async #make(remote: Remote, signal: AbortSignal): Promise<void> {
    const { cwd } = this.folder;
    const fresh = join(cwd, FRESH);
    const options = this.#optionsFor(fresh, signal);
    await gitText(["init", "--quiet", "--bare", "--template=", `--object-format=${remote.hashAlgorithm}`], options);
    await transfer(remote, options);
    // The record goes first, so that a crash in the middle leaves what counts as no clone.
    rmSync(this.#record.path, REMOVAL);
    for (const name of readdirSync(cwd)) if (name !== FRESH) rmSync(join(cwd, name), REMOVAL);
    for (const name of readdirSync(fresh)) renameSync(join(fresh, name), join(cwd, name));
    rmSync(fresh, REMOVAL);
    this.madeAt = performance.now();
  }

  /** Undefined where git fails. */
  #ask(args: string[], signal: AbortSignal): Promise<string | undefined> {
    return gitText(args, this.#optionsFor(this.folder.cwd, signal)).catch((error) => {
      if (error instanceof GitError) return undefined;
      throw error;
    });
  }

  #optionsFor(gitDir: string, signal: AbortSignal): GitOptions {
    return { cwd: this.folder.cwd, signal, env: { GIT_DIR: gitDir } };
  }

  /** A fetch that was killed leaves these, and nothing else writes here. */
  #removeLocks(): void {
    const { cwd } = this.folder;
    const refs = join(cwd, "refs");
    const below = existsSync(refs) ? readdirSync(refs, { recursive: true, encoding: "utf8" }) : [];
    for (const file of [...readdirSync(cwd), ...below.map((name) => join("refs", name))]) {
      if (file.endsWith(".lock")) rmSync(join(cwd, file), { force: true });
    }
  }
}
