import type { Entity, SourceFile } from "./source-file.ts";

/** One thing that an expression may stand for. */
export type Value =
  | Entity
  /** `spelling` and `from` are the import's, for finding submodules. Without a path it is another project's. */
  | { tag: "module"; path: string | undefined; spelling: string; from: SourceFile }
  /** It may also be a name from another project, which has no members here. */
  | { tag: "namespace"; name: string; from: SourceFile; imported?: string }
  /** The repository's GraphQL schema. */
  | { tag: "schema"; from: SourceFile }
  | { tag: "collection"; of: Value[] }
  /** A standard method whose result is known, such as `pop` or `unwrap`. */
  | { tag: "standard"; returns: Value[] }
  | { tag: "outside"; name: string }
  /** `anywhere`: it came from an import that was not found, so it may be a top-level name and not just a member. */
  | { tag: "unknown"; anywhere: boolean };

export const UNKNOWN_VALUE: Value = { tag: "unknown", anywhere: false };
/** A member that a type lacks. A subtype may have it, and it counts for nothing if another alternative does. */
export const ABSENT: Value = { tag: "unknown", anywhere: false };
export const LOST: Value = { tag: "unknown", anywhere: true };
/** TypeScript makes these from other types, which may be the project's own. */
const COMPUTED_TYPES = new Set(["Exclude", "Extract", "InstanceType", "Parameters", "NoInfer"]);
export const outside = (name: string): Value => (COMPUTED_TYPES.has(name) ? UNKNOWN_VALUE : { tag: "outside", name });

export const isEntity = (value: Value): value is Entity => value.tag === "entity";

export function distinct<T extends Value>(values: T[]): T[] {
  return values.length < 2 ? values : [...new Set(values)];
}

const MAX_FOLLOWED = 24;

/** The values to follow a step further. The rest count as unknown, so a call through one of them matches by name. */
export function bounded(values: Value[]): Value[] {
  return values.length > MAX_FOLLOWED ? [...values.slice(0, MAX_FOLLOWED), UNKNOWN_VALUE] : values;
}
