import type { CodeSymbol, FileFacts } from "../../packages/code-index/src/languages/facts.ts";
import { escapeRegExp } from "../../packages/common/src/text.ts";
import type { Judgement, Place } from "./score.ts";

const SAMPLE = 300;
const TYPE_ARGUMENTS = /^(?:(?:::)?<[^()=]*>|\[[A-Z][^()]*\])/;
const STARTS_COMMAND = /(?:^|[;&|(){!]|\b(?:if|then|else|do|while))\s*$/;
const COMMENT = /^\s*(?:\/\/|\/\*|\*[ /]|# |--|@spec )/;

/** Whether a name is written as a call. */
function isWrittenAsCall(path: string, lineAbove: string, before: string, after: string): boolean {
  if (path.endsWith("sh"))
    return STARTS_COMMAND.test(lineAbove.endsWith("\\") ? lineAbove.slice(0, -1) + before : before);
  const rest = after.replace(TYPE_ARGUMENTS, "");
  if (/\.(?:kt|scala|lua)$/.test(path) && rest.startsWith(" {")) return true;
  return rest.startsWith("(") || (path.endsWith(".lua") && rest.startsWith(' "'));
}

export interface Occurrence extends Place {
  name: string;
  column: number;
}

export type Defined = Place & { symbol: CodeSymbol };

/** For each occurrence, the definitions that it means. None where the judge does not know. */
export type Resolver = (occurrences: Occurrence[], defined: Defined[]) => Promise<Place[][]>;

/**
 * Judges an even sample of the functions' names. The places at which they stand are found in the text, so a call that
 * Docent's parser misses still counts.
 */
export async function judgeSample(
  sources: Record<string, string>,
  files: Map<string, FileFacts>,
  resolve: Resolver,
): Promise<Judgement> {
  const functions = Object.keys(sources).flatMap((path) =>
    (files.get(path)?.symbols ?? [])
      .filter(({ kind, name }) => (kind === "function" || kind === "method") && /^\w{2,}[?!]?$/.test(name))
      .map((symbol) => ({ path, line: symbol.line, symbol })),
  );
  const allNames = [...new Set(functions.map(({ symbol }) => symbol.name))].sort();
  const names = new Set(allNames.filter((_, at) => at % Math.ceil(allNames.length / SAMPLE) === 0));
  const defined = [...files].flatMap(([path, { symbols }]) =>
    symbols.filter(({ name }) => names.has(name)).map((symbol) => ({ path, line: symbol.line, symbol })),
  );
  const definitionLines = new Set(defined.map(({ path, line, symbol }) => `${symbol.name} ${line} ${path}`));

  const word = new RegExp(`(?<![\\w$])(?:${[...names].map(escapeRegExp).join("|")})(?![\\w$])`, "g");
  const occurrences = Object.entries(sources).flatMap(([path, text]) =>
    text.split("\n").flatMap((code, at, lines) =>
      [...(COMMENT.test(code) ? [] : code.matchAll(word))]
        // The first time that a name stands in the line of its definition is no use of it.
        .filter(({ 0: name }) => !definitionLines.delete(`${name} ${at + 1} ${path}`))
        .map(({ 0: name, index }) => {
          const isCall = isWrittenAsCall(
            path,
            lines[at - 1] ?? "",
            code.slice(0, index),
            code.slice(index + name.length),
          );
          return { path, line: at + 1, column: index, name, isCall };
        }),
    ),
  );
  const targets = await resolve(occurrences, defined);
  const judged = occurrences.map((occurrence, at) => ({ ...occurrence, targets: targets[at] ?? [] }));
  return {
    definitions: defined.map(({ path, line, symbol }) => {
      const isFunction = symbol.kind === "function" || symbol.kind === "method";
      return { path, line, name: symbol.qualifiedName, callable: isFunction, isAsked: isFunction };
    }),
    calls: judged.filter(({ isCall }) => isCall),
    uses: judged.filter(({ isCall }) => !isCall),
  };
}
