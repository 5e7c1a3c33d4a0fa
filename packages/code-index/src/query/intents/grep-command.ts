import { parseArgs } from "node:util";
import { DocentError } from "@docent/common/errors";
import { escapeRegExp } from "@docent/common/text";
import { fromPosix } from "./grep-syntax.ts";
import type { FileSelection, Intent } from "./intent.ts";

const PROGRAM = /^(git grep|[ef]?grep|rg) +/;
/** What follows these changes how the lines are shown, and not which ones match. */
const TRAILER = /(?: 2> ?\/dev\/null)?(?: ?\| ?(?:head|tail|sort|uniq|wc|less)\b[^|"']*)*$/;
const SHELL_WORD = /(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s"'\\])+/g;
const QUOTING = /"((?:\\.|[^"\\])*)"|'([^']*)'|\\(.)/g;

const flag = (short: string) => ({ type: "boolean", short }) as const;
const valued = (short?: string) => ({ type: "string", multiple: true, ...(short && { short }) }) as const;
const OPTIONS = {
  "ignore-case": flag("i"),
  "smart-case": flag("S"),
  "word-regexp": flag("w"),
  "line-regexp": flag("x"),
  "fixed-strings": flag("F"),
  "extended-regexp": flag("E"),
  "perl-regexp": flag("P"),
  "invert-match": flag("v"),
  "files-without-match": flag("L"),
  file: valued("f"),
  regexp: valued("e"),
  glob: valued("g"),
  type: valued("t"),
  "type-not": valued("T"),
  include: valued(),
  exclude: valued(),
  "exclude-dir": valued(),
  "after-context": valued("A"),
  "before-context": valued("B"),
  context: valued("C"),
  "max-count": valued("m"),
};
const UNSUPPORTED = ["invert-match", "files-without-match", "file"];

/** Ripgrep's file types whose name is not their one extension. */
const EXTENSIONS = new Map([
  ["c", ["c", "h"]],
  ["cpp", ["cpp", "cc", "cxx", "hpp", "hh", "hxx", "h"]],
  ["csharp", ["cs"]],
  ["elixir", ["ex", "exs"]],
  ["js", ["js", "jsx", "cjs", "mjs", "vue"]],
  ["kotlin", ["kt", "kts"]],
  ["markdown", ["md", "mdx", "markdown"]],
  ["py", ["py", "pyi"]],
  ["python", ["py", "pyi"]],
  ["ruby", ["rb"]],
  ["rust", ["rs"]],
  ["ts", ["ts", "tsx", "cts", "mts"]],
  ["typescript", ["ts", "tsx", "cts", "mts"]],
  ["yaml", ["yaml", "yml"]],
]);

/** A pasted `grep` or `rg` command line. It is only read, never run. "grep PORT in src/" is English, and is not one. */
export function grepCommand(query: string): Intent | undefined {
  const [opening, program] = PROGRAM.exec(query) ?? [];
  if (opening === undefined) return undefined;
  const line = query.slice(opening.length).replace(TRAILER, "");
  const words = (line.match(SHELL_WORD) ?? []).map(unquoted);
  const { values, positionals } = parseArgs({ args: words, options: OPTIONS, strict: false, allowPositionals: true });
  const listed = (option: string) => [values[option]].flat().filter((value) => typeof value === "string");

  const patterns = values.regexp ? listed("regexp") : positionals.splice(0, 1);
  const hasOptions = positionals.length + 1 < words.length;
  const isQuotedWithPaths = /^["']/.test(line) && positionals.length > 0;
  const isEnglish = /^(?:in|under)$/.test(positionals[0] ?? "") && positionals.length > 1;
  const hasPlainPlaces = positionals.length > 0 && positionals.every((word) => /\w\/$|^\.$|^\*\.\w+$/.test(word));
  const isCommand = hasOptions || (!isEnglish && (program !== "grep" || isQuotedWithPaths || hasPlainPlaces));
  if (!isCommand || patterns.length === 0 || patterns.includes("") || positionals.includes("|")) return undefined;
  const unsupported = UNSUPPORTED.find((option) => values[option]);
  if (unsupported) {
    throw new DocentError("INVALID_INPUT", `Query lists matching lines, and has no --${unsupported}. Leave it out.`);
  }

  const isLowerCase = patterns.every((pattern) => pattern === pattern.toLowerCase());
  const ignoreCase = Boolean(values["ignore-case"] || (values["smart-case"] && isLowerCase));
  const search = { ignoreCase, files: selectionOf(positionals.slice(Number(isEnglish)), listed) };
  const isFixed = values["fixed-strings"] || program === "fgrep" || !/[\\^$.*+?()[\]{}|]/.test(patterns.join(""));
  if (isFixed && !values["word-regexp"] && !values["line-regexp"]) {
    return { kind: "text", texts: patterns, wholeWord: false, ...search };
  }

  const translate = (pattern: string) => {
    if (isFixed) return escapeRegExp(pattern);
    const isExtended = values["extended-regexp"] || values["perl-regexp"] || program === "egrep" || program === "rg";
    return fromPosix(pattern, isExtended ? "extended" : "basic");
  };
  let pattern = patterns.map(translate).join("|");
  if (values["line-regexp"]) pattern = `^(?:${pattern})$`;
  else if (values["word-regexp"]) pattern = `(?<!\\w)(?:${pattern})(?!\\w)`;
  return { kind: "regex", pattern, ...search };
}

function unquoted(word: string): string {
  return word.replace(QUOTING, (_, double?: string, single?: string, escaped?: string) => {
    return double?.replace(/\\(["\\$`])/g, "$1") ?? single ?? escaped ?? "";
  });
}

function selectionOf(paths: string[], listed: (option: string) => string[]): FileSelection {
  const globsOfType = (type: string) => (EXTENSIONS.get(type) ?? [type]).map((extension) => `*.${extension}`);
  const wanted = listed("glob").filter((glob) => !glob.startsWith("!"));
  const unwanted = listed("glob").filter((glob) => glob.startsWith("!"));
  return {
    paths: paths.some((path) => /^(?:\.\/?|\*)$/.test(path)) ? [] : paths,
    include: [...listed("include"), ...wanted, ...listed("type").flatMap(globsOfType)],
    exclude: [
      ...listed("exclude"),
      ...listed("exclude-dir"),
      ...unwanted.map((glob) => glob.slice(1)),
      ...listed("type-not").flatMap(globsOfType),
    ],
  };
}
