export const RELATIONS = ["definition", "callers", "callees", "references", "implementers"] as const;
export type Relation = (typeof RELATIONS)[number];

/** A symbol, and the file or folder that the question confines it to. */
export interface Subject {
  name: string;
  within?: string;
}

export type Intent =
  | { kind: "read"; path: string; first?: number; last?: number }
  | { kind: "text"; texts: string[]; wholeWord: boolean; within?: string }
  | ({ kind: Relation } & Subject)
  /** A name alone: its definitions, then whatever else is about it. */
  | { kind: "name"; name: string }
  | { kind: "history"; topic: string; since?: string }
  | { kind: "changes"; topic: string; uncommitted: boolean }
  | { kind: "search" };
