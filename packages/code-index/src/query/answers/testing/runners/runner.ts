import { posix } from "node:path";
import { escapeRegExp } from "@docent/common/text";
import type { Session } from "../../../session.ts";
import { filesAbove } from "../../project-files.ts";

export interface ChosenTest {
  /** A function's name, or a block's title. */
  name: string;
  line: number;
  /** The qualified name of the class that it runs in, or in Rust of its module. */
  holder?: string;
  /** The titles of the blocks around it. */
  groups?: string[];
}

export interface ChosenFile {
  /** From the folder in which the command runs. */
  path: string;
  tests: ChosenTest[];
  /** All the file's tests may run, so that none needs to be named. */
  isWhole: boolean;
}

/** How the tests of one project are run. */
export interface Run {
  folder: string;
  program: string[];
  /** The arguments that pick some tests. */
  select(files: ChosenFile[]): string[];
  /** For when those are too many. Without it, the program alone runs every test. */
  selectFolders?(folders: string[]): string[];
}

/** Gives undefined where the project does not show how a file's tests are run. */
export type Runner = (path: string, session: Session) => Promise<Run | undefined>;

/** The nearest folder above a path that has one of these files. */
export function folderWith(names: string[], path: string, session: Session): string | undefined {
  const [nearest] = filesAbove(path, names, session);
  return nearest && posix.dirname(nearest);
}

export const distinct = (texts: string[]): string[] => [...new Set(texts)];

export const anyOf = (names: string[]): string => distinct(names).map(escapeRegExp).join("|");

/** Each file as `whole` spells it, or else each of its tests as `one` does. */
export function eachSpelt(
  files: ChosenFile[],
  whole: (file: ChosenFile, test: ChosenTest) => string,
  one: (file: ChosenFile, test: ChosenTest) => string,
): string[] {
  return distinct(files.flatMap((file) => file.tests.map((test) => (file.isWhole ? whole : one)(file, test))));
}

export const byLine = (files: ChosenFile[]): string[] =>
  eachSpelt(
    files,
    ({ path }) => path,
    ({ path }, { line }) => `${path}:${line}`,
  );

export const byFile = (files: ChosenFile[]): string[] => files.map(({ path }) => path);

export const asTheyAre = (folders: string[]): string[] => folders;
