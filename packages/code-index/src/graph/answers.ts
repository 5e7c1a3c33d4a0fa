import type { CodeSymbol, ReferenceKind } from "../languages/facts.ts";

export interface Definition {
  path: string;
  /** The symbol's place in the file's facts. */
  index: number;
  symbol: CodeSymbol;
}

export interface Edge {
  kind: ReferenceKind;
  /** Where the call, use or subtype is written. */
  path: string;
  line: number;
  /** The symbol that encloses that line; undefined at the top level of a file. */
  from: Definition | undefined;
  /** The name that is referred to, and its definition if the repository has one. */
  name: string;
  to: Definition | undefined;
  /** False when only the name matched. */
  resolved: boolean;
  /** For an indirect edge, what lies between: the overridden method that is called, or the nearer base type. */
  via?: string;
}

export interface Relations {
  /** The definitions that the name was taken to mean; empty for a name from outside the repository. */
  targets: Definition[];
  /** Resolved edges first. */
  edges: Edge[];
  /** How many files mention the name and were not examined, because it is so common. */
  filesLeftOut: number;
}

export interface RelatedSymbol {
  relation: "calls" | "called by" | "extends" | "implements" | "extended by";
  definition: Definition;
  resolved: boolean;
}

/** A name may be qualified with `.`, `::`, `#`, `->` or `\`. Its case matters only if some definition has that case. */
export interface Graph {
  /** Best first: types and functions before fields and locals, bodies before prototypes, product before tests. */
  definitions(name: string, signal?: AbortSignal): Promise<Definition[]>;
  callers(name: string, signal?: AbortSignal): Promise<Relations>;
  /** Only calls of what the repository defines. */
  callees(name: string, signal?: AbortSignal): Promise<Relations>;
  references(name: string, signal?: AbortSignal): Promise<Relations>;
  /** Implementers and subclasses, direct ones first; for a method, its overrides. Each is the edge's `from`. */
  subtypes(name: string, signal?: AbortSignal): Promise<Relations>;
  /** A few neighbours of each symbol, in the order given. */
  related(symbols: { path: string; index: number }[], signal?: AbortSignal): Promise<RelatedSymbol[][]>;
}
