import type { Relation } from "../../intents/intent.ts";
import type { Row } from "./rows.ts";

export type EdgeRelation = Exclude<Relation, "definition">;

/** All that was found for one name of a question. */
export interface Finding {
  name: string;
  rows: Row[];
  notes: string[];
  gaps: string[];
  /** Nothing defines the name, and nothing was found for it. */
  isUnknown?: boolean;
  /** Nothing defines the name, and no parsed code refers to it. */
  isOnlyText?: boolean;
  /** It is only a namespace, to which no edge leads. */
  isNamespace?: boolean;
}
