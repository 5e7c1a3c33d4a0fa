import { readFileSync } from "node:fs";
import { systemCode } from "@docent/common/errors";
import { isObject, type JsonObject } from "@docent/common/json";
import { decodeText } from "@docent/common/text";
import { findNodeAtLocation, type ParseError, parse, parseTree, printParseErrorCode } from "jsonc-parser";

export type JsonPath = (string | number)[];

const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

/** A file's text as an editor shows it, or undefined where there is no file. */
export function readText(file: string): string | undefined {
  try {
    return decodeText(readFileSync(file));
  } catch (error) {
    if (systemCode(error) === "ENOENT") return undefined;
    throw error;
  }
}

export const lineAt = (text: string, offset: number) => text.slice(0, offset).split(/\r\n?|\n/).length;

/** Parses JSON with comments and trailing commas. The error names the line and the cause, and quotes nothing. */
export function parseJsonc(text: string, file: string): JsonObject {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, OPTIONS) ?? {};
  const [first] = errors;
  if (first) {
    const cause = printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    const hint = /^[“”„'‘’]/.test(text.slice(first.offset)) ? ' (use straight double quotes, ")' : "";
    throw new Error(`${file}, line ${lineAt(text, first.offset)}: ${cause}${hint}`);
  }
  if (!isObject(value)) throw new Error(`${file}, line 1: it must hold one object, in { }`);
  return value;
}

/** The line of the value at `path`, or of the nearest one above it. */
export function lineOf(text: string, path: JsonPath): number {
  const tree = parseTree(text, [], OPTIONS);
  const node = tree && findNodeAtLocation(tree, path);
  if (node) return lineAt(text, node.offset);
  return path.length > 0 ? lineOf(text, path.slice(0, -1)) : 1;
}
