import { createHash } from "node:crypto";

/** A `bigint` for a name. Every instance derives the same, so no id is looked up and none goes out of date. */
export function idOf(...parts: string[]): string {
  return createHash("sha256").update(parts.join("\0")).digest().readBigInt64BE().toString();
}

/** One instance's use of one repository. */
export interface Membership {
  repository: string;
  /** What the repository is known by in every instance. */
  identity: string;
  member: string;
  /** Whose branches these are: the member's own for a folder, and `SHARED` for a remote, which all see alike. */
  owner: string;
  /** The version of the analysis. Instances of two versions keep a snapshot each of one branch. */
  analysis: string;
}

export const SHARED = "0";
