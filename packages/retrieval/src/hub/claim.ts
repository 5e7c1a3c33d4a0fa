import { mkdirSync, readdirSync, renameSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { systemCode } from "@docent/common/errors";

const PARTIAL = /^partial-(\d+)-/;

/**
 * The right to download a model. It is the folder that the files arrive in, named for the process that owns it, so
 * the next process takes over the lock and the bytes of a dead one with a single rename.
 */
export class Claim {
  readonly folder: string;
  readonly #home: string;

  private constructor(home: string) {
    this.#home = home;
    this.folder = partialIn(home, process.pid);
  }

  /** Undefined while another claim is live. Two that are made at once may both yield, but never both win. */
  static take(home: string, abandonedAfter: number): Claim | undefined {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    const partials = () => readdirSync(home).filter((name) => PARTIAL.test(name));
    const isLive = (name: string) => isOwned(home, name, abandonedAfter);
    const before = partials();
    if (before.some(isLive)) return undefined;

    const claim = new Claim(home);
    const [leftOver] = before;
    try {
      if (leftOver) renameSync(join(home, leftOver), claim.folder);
      else mkdirSync(claim.folder);
    } catch (error) {
      if (systemCode(error) === "ENOENT") return undefined;
      throw error;
    }
    claim.renew();
    const others = partials().filter((name) => join(home, name) !== claim.folder);
    if (others.some(isLive)) {
      claim.release();
      return undefined;
    }
    for (const name of others) rmSync(join(home, name), { recursive: true, force: true });
    return claim;
  }

  /** Shows that the owner is still at work. False once another process has taken over. */
  renew(): boolean {
    try {
      utimesSync(this.folder, new Date(), new Date());
      return true;
    } catch {
      return false;
    }
  }

  /** Leaves what has arrived to the next claim. */
  release(): void {
    if (this.renew()) renameSync(this.folder, partialIn(this.#home, 0));
  }
}

function partialIn(home: string, pid: number): string {
  return join(home, `partial-${pid}-${Math.random().toString(36).slice(2, 10)}`);
}

function isOwned(home: string, name: string, abandonedAfter: number): boolean {
  const pid = Number(PARTIAL.exec(name)?.[1]);
  const renewed = statSync(join(home, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (pid === 0 || Math.abs(Date.now() - renewed) > abandonedAfter) return false;
  try {
    // Signal 0 is never delivered: it only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === "EPERM";
  }
}
