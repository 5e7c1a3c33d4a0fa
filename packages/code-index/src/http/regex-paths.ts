import { holeFor } from "./running/texts.ts";

/** Each optional part doubles the paths. Beyond this, the further ones are taken as present. */
export const MAX_VARIANTS = 8;

const TOKEN = /\{\?[^{}]*\}|\\.|\[(?:\\.|[^\]\\])*\]|\(\?P?<\w+>|\(\?[:=!i]|\{\d*,?\d*\}|./gs;
const isPlain = (token: string) => /^(?:[\w/.@:~,=%-]|\\[^\w]|\{\?.*)$/.test(token);

/** The place after the bracket that closes the group which begins at some place. */
function endOfGroup(tokens: string[], start: number): number {
  let depth = 0;
  for (let at = start; at < tokens.length; at++) {
    if (tokens[at]?.startsWith("(")) depth++;
    if (tokens[at] === ")" && --depth === 0) return at + 1;
  }
  return tokens.length;
}

function pathsOfGroup([opening = "", ...rest]: string[]): string[] {
  const inside = rest.slice(0, -1);
  if (/[=!]$/.test(opening)) return [""];
  const name = /<(\w+)>/.exec(opening)?.[1];
  const isWrapping = opening === "(?:" || inside.some((token) => token === "/" || token.endsWith(">"));
  if (name === undefined && isWrapping) return pathsOfTokens(inside);
  return [`{${name ?? "arg"}${/^\.[*+]/.test(inside.join("")) ? "*" : ""}}`];
}

function pathsOfTokens(tokens: string[]): string[] {
  let paths = [""];
  for (let at = 0; at < tokens.length; ) {
    const token = tokens[at] ?? "";
    if (token === "|") return [...paths, ...pathsOfTokens(tokens.slice(at + 1))].slice(0, MAX_VARIANTS);
    const end = token.startsWith("(") ? endOfGroup(tokens, at) : at + 1;
    const count = /^[?*+]$|^\{[\d,]/.test(tokens[end] ?? "") ? tokens[end] : undefined;
    let options = [holeFor("pattern")];
    if (token.startsWith("(")) options = pathsOfGroup(tokens.slice(at, end));
    else if (/^(?:[$^]|\\[AZ])$/.test(token) || (token === "/" && count === "?")) options = [""];
    else if (token === "." && count) options = ["{rest*}"];
    else if (isPlain(token) && (count ?? "?") === "?") options = [token.replace(/^\\/, "")];
    if (count === "?" && paths.length < MAX_VARIANTS) options = ["", ...options];
    paths = [...new Set(paths.flatMap((start) => options.map((option) => start + option)))].slice(0, MAX_VARIANTS);
    at = count ? end + 1 : end;
  }
  return paths;
}

/** `users/{id}` for `^users/(?P<id>\d+)$`. An optional part or a choice gives several paths. */
export const fromRegex = (pattern: string): string[] => pathsOfTokens(pattern.match(TOKEN) ?? []);
