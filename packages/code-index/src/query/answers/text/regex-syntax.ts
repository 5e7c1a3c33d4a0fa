import { DocentError, messageOf } from "@docent/common/errors";
import { fromPosix } from "../../intents/grep-syntax.ts";

const TOKEN = /\\[pPu]\{[^}]*\}|\\.|\[\^?(?:\\.|[^\\\]])*\]|\{\d*,?\d*\}|\(\?P<|[{}\]]/gsu;
const CLASS_TOKEN = /\\[dDsSwW]-(?!\]$)|(?<!^\[\^?)-\\[dDsSwW]|\\./gsu;
const NEEDS_ESCAPE = /[\\^$.*+?()[\]{}|/\p{L}\p{N}]/u;
const FROM_OTHER_DIALECTS = new Map([
  ["\\A", "^"],
  ["\\z", "$"],
  ["\\Z", "$"],
  ["\\h", "[ \\t]"],
  ["(?P<", "(?<"],
]);

/**
 * Compiles a pattern as grep, ripgrep and Python's users write it. The strict mode (`u`) is used so that an escape that
 * JavaScript does not know is an error, and not a letter that silently matches nothing.
 */
export function compileRegex(written: string, ignoreCase: boolean): RegExp {
  const [prefix = "", flags = ""] = /^\(\?([imsu]+)\)/.exec(written) ?? [];
  const source = fromPosix(written.slice(prefix.length), "extended").replace(TOKEN, strict);
  try {
    return new RegExp(source, ignoreCase || flags.includes("i") ? "isu" : "su");
  } catch (error) {
    const reason = messageOf(error).split(": ").at(-1);
    const fix = 'Use JavaScript\'s syntax with a backslash before each literal sign, or the intent "text".';
    throw new DocentError("INVALID_INPUT", `the regular expression is not valid (${reason}).`, { fix });
  }
}

function strict(token: string): string {
  if (token.startsWith("[")) return token.replace(CLASS_TOKEN, strictInClass);
  if (/^\{\d+,?\d*\}$/.test(token)) return token;
  if (/^\{,\d+\}$/.test(token)) return `{0${token.slice(1)}`;
  if (/^[{}\]]/.test(token)) return token.replace(/[{}\]]/g, "\\$&");
  return FROM_OTHER_DIALECTS.get(token) ?? withoutIdleEscape(token);
}

/** A dash beside `\w` is a dash, not a range. */
function strictInClass(token: string): string {
  if (token === "\\-") return token;
  return token.includes("-") ? token.replace("-", "\\-") : withoutIdleEscape(token);
}

function withoutIdleEscape(token: string): string {
  const sign = token.slice(1);
  return NEEDS_ESCAPE.test(sign) ? token : sign;
}
