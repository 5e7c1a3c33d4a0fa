import type { GitFolder } from "./locate.ts";
import { type GitOptions, gitText, noneFound } from "./run.ts";

/** What a remote repository has, and how to reach it. */
export interface Remote {
  url: string;
  env: NodeJS.ProcessEnv;
  hashAlgorithm: GitFolder["hashAlgorithm"];
  defaultRef: string | undefined;
  /** Its branches and tags. */
  refs: string[];
}

const SHA256_LENGTH = 64;
const FETCH = ["--quiet", "--no-write-fetch-head", "--no-recurse-submodules", "--no-tags", "--update-shallow"];
const EVERY_REF = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"];

/** Needs no repository. */
export async function readRemote(url: string, options: GitOptions): Promise<Remote> {
  const env = await withoutPrompts(options);
  const args = ["ls-remote", "--symref", "--", url, "HEAD", "refs/heads/*", "refs/tags/*"];
  const listed = await gitText(args, { ...options, env: { ...options.env, ...env } });
  const [, defaultRef] = /^ref: (refs\/heads\/\S+)\tHEAD$/m.exec(listed) ?? [];
  const [hash] = /^[0-9a-f]+(?=\t)/m.exec(listed) ?? [];
  const refs = listed.match(/(?<=^[0-9a-f]+\t)refs\/(?:heads|tags)\/[^\n^]+$/gm) ?? [];
  return { url, env, hashAlgorithm: hash?.length === SHA256_LENGTH ? "sha256" : "sha1", defaultRef, refs };
}

/** Gives a bare repository the remote's branches and tags, and no others. */
export async function transfer(remote: Remote, options: GitOptions): Promise<void> {
  const fetch = (refspecs: string[], more: string[] = []) =>
    gitText(["-c", "gc.autoDetach=false", "fetch", ...FETCH, ...more, "--stdin", "--", remote.url], {
      ...options,
      env: { ...options.env, ...remote.env },
      input: `${refspecs.join("\n")}\n`,
    });
  const pack = () => gitText(["pack-refs", "--all"], options);

  // A fetched ref is a file, and on macOS and Windows `Fix` and `fix` are the same file. Packed refs are lines in one
  // file, so such refs are fetched in turns, and packed in between.
  const [, ...laterTurns] = inTurns(remote.refs);
  if (laterTurns.length > 0) await pack();
  await fetch([...EVERY_REF, ...laterTurns.flat().map((ref) => `^${ref}`)], ["--prune"]);
  for (const refs of laterTurns) {
    await pack();
    await fetch(refs.map((ref) => `+${ref}:${ref}`));
  }
  if (laterTurns.length > 0) await pack();
  if (remote.defaultRef) await gitText(["symbolic-ref", "HEAD", remote.defaultRef], options);
}

/** Splits refs into groups, in none of which two names or two folders differ by case alone. */
export function inTurns(refs: string[]): string[][] {
  const turns: { refs: string[]; spellings: Map<string, string> }[] = [];
  const fold = (name: string) => name.normalize().toLowerCase();
  for (const ref of refs) {
    const names = ref.split("/").map((_, depth, parts) => parts.slice(0, depth + 1).join("/"));
    let turn = turns.find(({ spellings }) => names.every((name) => (spellings.get(fold(name)) ?? name) === name));
    if (!turn) {
      turn = { refs: [], spellings: new Map() };
      turns.push(turn);
    }
    turn.refs.push(ref);
    for (const name of names) turn.spellings.set(fold(name), name);
  }
  return turns.map((turn) => turn.refs);
}

async function withoutPrompts(options: GitOptions): Promise<NodeJS.ProcessEnv> {
  const sshCommand = await gitText(["config", "core.sshCommand"], options).catch(noneFound);
  const hasOwnSsh = sshCommand || process.env.GIT_SSH_COMMAND || process.env.GIT_SSH;
  return {
    GIT_ALLOW_PROTOCOL: "file:git:http:https:ssh",
    GIT_ASKPASS: "",
    SSH_ASKPASS_REQUIRE: "never",
    GCM_INTERACTIVE: "never",
    GIT_HTTP_LOW_SPEED_LIMIT: "1",
    GIT_HTTP_LOW_SPEED_TIME: "120",
    ...(!hasOwnSsh && { GIT_SSH_COMMAND: "ssh -o BatchMode=yes -o ConnectTimeout=20 -o ServerAliveInterval=30" }),
  };
}
