import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DocentError } from "@docent/common/errors";
import { readJson, writeAtomic } from "@docent/common/files";
import * as z from "zod";
import type { GitFolder } from "./locate.ts";
import { GitError, gitText, noneFound } from "./run.ts";

const FETCH_TIMEOUT_MS = 30 * 60_000;
const fetchRecord = z.object({ version: z.literal(1), fetchedAt: z.number() });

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
  /** When the last good fetch began; undefined until there has been one. */
  fetchedAt: number | undefined;

  constructor(url: string, cwd: string) {
    this.#url = url;
    this.folder = { cwd, prefix: "", gitDir: cwd, commonDir: cwd, bare: true, hashAlgorithm: "sha1" };
    this.fetchedAt = fetchRecord.safeParse(readJson(join(cwd, "fetched.json"))).data?.fetchedAt;
  }

  /** One at a time. */
  async fetch(stop: AbortSignal): Promise<void> {
    const shown = withoutCredentials(this.#url);
    if (/^-|^\w+::|\p{Cc}/u.test(this.#url)) {
      throw new DocentError("INVALID_INPUT", `${JSON.stringify(shown)} is not a git URL. Use https, ssh, git or file.`);
    }
    const startedAt = Date.now();
    const signal = AbortSignal.any([stop, AbortSignal.timeout(FETCH_TIMEOUT_MS)]);
    try {
      await this.#transfer(signal);
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      const advice = "Check the URL, and that git can reach it without asking for a password.";
      throw new DocentError("GIT_FAILED", `cannot fetch ${shown}: ${withoutCredentials(error.detail)} ${advice}`);
    }
    writeAtomic(join(this.folder.cwd, "fetched.json"), JSON.stringify({ version: 1, fetchedAt: startedAt }));
    this.fetchedAt = startedAt;
  }

  async #transfer(signal: AbortSignal): Promise<void> {
    const { cwd } = this.folder;
    mkdirSync(cwd, { recursive: true, mode: 0o700 });
    this.#removeLocks();
    const own = { cwd, signal, env: { GIT_DIR: cwd } };
    if (this.fetchedAt === undefined || !existsSync(join(cwd, "HEAD"))) {
      await gitText(["init", "--quiet", "--bare", "--template="], own);
    }
    const sshCommand = await gitText(["config", "core.sshCommand"], own).catch(noneFound);
    const hasOwnSsh = sshCommand || process.env.GIT_SSH_COMMAND || process.env.GIT_SSH;
    const env = {
      ...own.env,
      GIT_ALLOW_PROTOCOL: "file:git:http:https:ssh",
      GIT_ASKPASS: "",
      SSH_ASKPASS_REQUIRE: "never",
      GCM_INTERACTIVE: "never",
      GIT_HTTP_LOW_SPEED_LIMIT: "1",
      GIT_HTTP_LOW_SPEED_TIME: "120",
      ...(!hasOwnSsh && { GIT_SSH_COMMAND: "ssh -o BatchMode=yes -o ConnectTimeout=20 -o ServerAliveInterval=30" }),
    };
    const remote = { cwd, signal, env };
    const head = await gitText(["ls-remote", "--symref", "--", this.#url, "HEAD"], remote);
    const options = ["--quiet", "--prune", "--no-write-fetch-head", "--no-recurse-submodules", "--update-shallow"];
    const refs = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"];
    await gitText(["-c", "gc.autoDetach=false", "fetch", ...options, "--", this.#url, ...refs], remote);
    const [, defaultRef] = /^ref: (refs\/heads\/\S+)\tHEAD$/m.exec(head) ?? [];
    if (defaultRef) await gitText(["symbolic-ref", "HEAD", defaultRef], own);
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
