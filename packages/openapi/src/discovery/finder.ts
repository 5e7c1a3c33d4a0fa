import { statSync } from "node:fs";
import { statOf } from "@docent/common/file-stamp";
import { isTooBroad } from "@docent/common/paths";
import type { Likelihood } from "./sniff.ts";
import { type Walk, walk } from "./walk.ts";

/** Up to this many files and folders are checked before every answer. */
const SMALL_TREE = 150;
/** A larger tree is checked so seldom that it costs this share of the time, unless the caller insists. */
const TIME_SHARE = 0.02;

/** Keeps the list of files that may be specs current, for a folder or a single file. */
export class SpecFinder {
  #walk: Walk | undefined;
  #nextCheck = 0;
  files = new Map<string, Likelihood>();
  note: string | undefined;

  constructor(private readonly target: string) {}

  /** The specs that an ignore rule hides. */
  get ignored(): string[] {
    return this.#walk?.ignored ?? [];
  }

  /** Says whether `files` may have changed. */
  async refresh(eager: boolean, signal: AbortSignal): Promise<boolean> {
    const started = performance.now();
    if (this.#walk) {
      if (!eager && this.#walk.stamps.size > SMALL_TREE && started < this.#nextCheck) return false;
      const changed = this.#walk.stamps.changed();
      this.#nextCheck = started + (performance.now() - started) / TIME_SHARE;
      if (!changed) return false;
    }
    const stats = statOf(this.target, statSync);
    if (!stats?.isDirectory()) {
      this.#walk = undefined;
      this.files = new Map(stats ? [[this.target, "likely"]] : []);
      return true;
    }
    if (isTooBroad(this.target)) {
      this.note = `${this.target} is too broad to search for specs. Name a project's folder or a spec file.`;
      return false;
    }
    const found = await walk(this.target, this.#walk, signal);
    this.#walk = found;
    this.files = found.files;
    this.note =
      found.cut &&
      `The search for specs stopped at its limit of ${found.cut}. Name a missing spec's file or folder as the project.`;
    return true;
  }
}
