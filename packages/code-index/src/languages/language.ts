import type { Collector } from "./extraction/collector.ts";
import type { CodeLanguageId, Expression } from "./facts.ts";
import type { PathIndex } from "./path-index.ts";
import type { SyntaxNode } from "./syntax/node.ts";

/** Records the facts in a node, and says what the node's value is if it has a known one. */
// biome-ignore lint/suspicious/noConfusingVoidType: most rules are statements and return nothing
export type Rule = (node: SyntaxNode, out: Collector) => Expression | void;

/** By node type; a key may list several, with spaces between. A node without a rule has its children visited. */
export type Rules = Record<string, Rule>;

export interface ModuleName {
  path: string | undefined;
  spelling: string;
}

export interface Language {
  id: CodeLanguageId;
  extensions: string[];
  /** Whole file names, such as `Rakefile`. */
  fileNames?: string[];
  /** The name of the grammar in `@vscode/tree-sitter-wasm`. */
  grammar: string;
  /** Languages of one family can refer to each other. It defaults to the id. */
  family?: string;
  rules: Rules;
  /** Blanks out what the grammar cannot read. Every offset must stay where it is. */
  prepare?(text: string): string;
  /** Node types that belong to the span of a definition inside them, such as `export_statement`. */
  wrappers?: string[];
  /** Members of the enclosing type can be named without `this`. */
  implicitThis?: boolean;
  /** A type has no members but those that it declares or inherits. */
  closedTypes?: boolean;
  /** Any file can give a type more bases. */
  reopensTypes?: boolean;
  /** Calling another project's name that has a capital never gives one of this project's objects. */
  capitalsConstruct?: boolean;
  /** Reading an attribute is a call, and a bare name may be a method of whatever `self` is at run time. */
  callsAttributes?: boolean;
  extensionMethods?: boolean;
  globalImports?: boolean;
  /** A module offers only what its `exports` list. */
  explicitExports?: boolean;
  /** A type implements every interface whose methods it has. */
  implicitInterfaces?: boolean;
  /**
   * For a language in which a file is a module: the file that an import names, "outside" for another project's, or
   * undefined when it cannot be told. Without this function, files share namespaces and names are found by those.
   */
  findModule?(module: string, from: string, paths: PathIndex): { path: string } | "outside" | undefined;
  /** The module that `outer.name` reaches, if any. One without a path is not a file of this repository. */
  findSubmodule?(outer: ModuleName, name: string, from: string, paths: PathIndex): ModuleName | undefined;
  /** An import's path is an expression like any other, and any expression may begin with a module's name. */
  pathsStartAnywhere?: boolean;
  /** For a language in which a folder is a namespace: the name of the namespace that an import means. */
  packageName?(module: string): string;
  /** For a language in which a folder is a namespace: how well an import fits a folder, or 0 if it cannot mean it. */
  fitsFolder?(module: string, folder: string): number;
}
