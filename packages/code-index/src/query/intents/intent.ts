export type Relation = "definition" | "callers" | "callees" | "references" | "implementers";

/** A symbol, and the file or folder that the question confines it to. */
export interface Subject {
  name: string;
  within?: string;
}

export type Intent =
  | { kind: "read"; path: string; first?: number; last?: number }
  /** `isGuess` where it only looks like pasted code, and may as well be a search. */
  | { kind: "text"; texts: string[]; wholeWord: boolean; within?: string; isGuess?: boolean }
  | ({ kind: Relation } & Subject)
  /** A name alone: its definitions, then whatever else is about it. */
  | { kind: "name"; name: string }
  | { kind: "history"; topic: string; since?: string }
  | { kind: "changes"; topic: string; uncommitted: boolean }
  | { kind: "search" };
