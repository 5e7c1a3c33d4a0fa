const CLASSES = new Map([
  ["alpha", "A-Za-z"],
  ["alnum", "A-Za-z0-9"],
  ["digit", "0-9"],
  ["xdigit", "0-9A-Fa-f"],
  ["lower", "a-z"],
  ["upper", "A-Z"],
  ["space", "\\s"],
  ["blank", " \\t"],
  ["punct", "!-/:-@\\[-`{-~"],
]);
const TOKEN = /\[\^?\]?(?:\[:\w+:\]|\[(?!:)|[^[\]])*\]|\\.|[(){}|+?]/g;

/** Rewrites one of grep's regular expressions in JavaScript's syntax. In a basic one, `(` is text and `\(` a group. */
export function fromPosix(pattern: string, dialect: "basic" | "extended"): string {
  return pattern.replace(TOKEN, (token) => {
    if (token.startsWith("[")) return characterClass(token);
    if (token === "\\<") return "\\b(?=\\w)";
    if (token === "\\>") return "\\b(?<=\\w)";
    if (dialect === "extended") return token;
    if (token.length === 1) return `\\${token}`;
    return /[(){}|+?]/.test(token) ? token.slice(1) : token;
  });
}

function characterClass(token: string): string {
  return token
    .replace(/^(\[\^?)\]/, "$1\\]")
    .replace(/\[:(\w+):\]/g, (whole, name: string) => CLASSES.get(name) ?? whole);
}
