import type { Operation } from "../model/types.ts";
import { WEIGHTS } from "./weights.ts";

/** How likely a task is to need each operation, from 0 to 1. */
export type Votes = Map<Operation, number>;

/** The strongest reason to show an operation counts in full, and each other closes a part of the gap to 1. */
export function addVote(votes: Votes, operation: Operation, vote: number): void {
  const earlier = votes.get(operation) ?? 0;
  const stronger = Math.max(earlier, vote);
  const weaker = Math.min(earlier, vote);
  votes.set(operation, stronger + WEIGHTS.task.agreement * weaker * (1 - stronger));
}

export const bestFirst = <Key>(scores: Iterable<[Key, number]>) => [...scores].sort((a, b) => b[1] - a[1]);
