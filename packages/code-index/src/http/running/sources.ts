import type { Definition } from "../../graph/graph.ts";
import type { FileFacts } from "../../languages/facts.ts";
import type { Code } from "../../languages/sketch/code.ts";

/** One state of a repository, as the readers of routes and requests see it. */
export interface Sources {
  paths: readonly string[];
  textOf(path: string): Promise<string>;
  factsOf(path: string): Promise<FileFacts | undefined>;
  /** Undefined where the file cannot be parsed. */
  sketchOf(path: string): Promise<Code[] | undefined>;
  /** The definitions that a name in a line means. `isMember` says whether it follows a dot. */
  meaningAt(path: string, line: number, name: string, isMember: boolean, nth?: number): Promise<Definition[]>;
  /** The file that an import or a `require` in a file means. */
  moduleOf(path: string, spelling: string): Promise<string | undefined>;
  /** Every definition of a name, which may be qualified. */
  definitions(name: string): Promise<Definition[]>;
  /** The lines that use a definition. */
  usersOf(definitions: Definition[]): Promise<{ path: string; line: number }[]>;
  /** Those of some patterns that a file's text matches. */
  signsIn(path: string, patterns: RegExp[]): Promise<RegExp[]>;
  signal: AbortSignal;
}
