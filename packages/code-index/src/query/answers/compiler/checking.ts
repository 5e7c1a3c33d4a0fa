import type { Definition, Edge, Links } from "../../../graph/graph.ts";
import type { Session } from "../../session.ts";
import type { Compiler } from "./compilers.ts";

/** What is needed to check the index's links with a compiler. */
export interface Checking {
  compiler: Compiler;
  session: Session;
  subjects: Definition[];
  isInScope(path: string): boolean;
}

/** How many lines a compiler is asked about for one name. The others keep the index's certainty. */
export const MAX_CHECKED = 300;

export interface Checked<Kind extends Links> {
  links: Kind;
  /** How many lines were not asked about. */
  unchecked: number;
}

export const keyOf = ({ path, line, name }: Edge) => `${line} ${name} ${path}`;
