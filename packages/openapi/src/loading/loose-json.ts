import { type ParseError, parse, printParseErrorCode } from "jsonc-parser/lib/esm/main.js";
import { Unreadable } from "./limits.ts";
import type { Parsed } from "./parse.ts";

/** A raw tab in a string, or a backslash as in `\d`, leaves no doubt about the structure. */
const HARMLESS = new Set(["InvalidCharacter", "InvalidEscapeCharacter"]);

/** JSON as people edit it: with comments and trailing commas. */
export function parseLooseJson(original: string): Parsed {
  // Python writes these for numbers that JSON lacks.
  const text = original.replace(/("\s{0,4}:\s{0,4})(?:NaN|-?Infinity)(?=\s*[,}])/g, "$1null");
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const lineOf = ({ offset }: ParseError) => text.slice(0, offset).split(/\r\n?|\n/).length;
  const causeOf = ({ error }: ParseError) =>
    printParseErrorCode(error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
  const fatal = errors.find(({ error }) => !HARMLESS.has(printParseErrorCode(error)));
  if (fatal) throw new Unreadable(`invalid JSON: ${causeOf(fatal)}`, lineOf(fatal));
  return { value, warnings: errors.slice(0, 3).map((error) => `line ${lineOf(error)}: ${causeOf(error)} in a string`) };
}
