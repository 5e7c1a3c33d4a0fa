import type { ProcessTree } from "../processes/tree.ts";
import type { StopMode } from "./state.ts";

/** One run of a daemon or server. `Link` is what callers talk to it through. */
export interface Instance<Link> {
  link: Link;
  pid?: number;
  port?: number;
  /** Absent for a server on another machine. */
  tree?: ProcessTree;
  /** How many units its process serves, where that can be more than one. */
  sharedBy?(): number;
  /** Resolves on any sign of life. A daemon found dead is reported through `exited`. */
  probe(signal: AbortSignal): Promise<void>;
  /** Whether the user runs it in a terminal or under a debugger. */
  isGuarded?(): boolean;
  stop(mode: StopMode): Promise<void>;
}

export interface StartContext {
  signal: AbortSignal;
  /** Reports that the run has ended. `clean` says that it chose to. */
  exited(error: Error, clean?: boolean): void;
}

/** All that differs between kinds of daemon. A start that fails leaves nothing running. */
export interface Driver<Link> {
  start(context: StartContext): Promise<Instance<Link>>;
  /** Finds a run that someone else started. */
  adopt?(context: StartContext): Promise<Instance<Link> | undefined>;
}

/** For a daemon or server whose config is at fault. Each start fails with that reason. */
export function failingDriver<Link>(fault: string): Driver<Link> {
  return { start: () => Promise.reject(new Error(fault)) };
}
