import { blank } from "./blank.ts";

const SEMICOLON_OR_BRACE = /[;}](?:\s*\/[/*].*)?$/;

/**
 * Blanks out `#if` and its kin, which grammars accept only between whole statements. All branches are kept, unless
 * they are not whole statements, as with two heads for one body; then the first one is.
 */
export function withoutConditionals(text: string, endsStatement = SEMICOLON_OR_BRACE): string {
  if (!text.includes("#")) return text;
  const groups: { balance: number; isWhole: boolean; keepsRest: boolean; isDead: boolean }[] = [];
  let continues = false;
  return text.replace(/[^\n]+/g, (line) => {
    const word = /^[ \t]*#[ \t]*(if|el|endif)/.exec(line)?.[1];
    const group = groups.at(-1);
    if (word === "if")
      groups.push({
        balance: 0,
        isWhole: true,
        keepsRest: true,
        isDead: group?.isDead === true || /if 0\b/.test(line),
      });
    else if (word === "el" && group) {
      group.keepsRest &&= group.balance === 0 && group.isWhole;
      group.isDead = !group.keepsRest || groups.at(-2)?.isDead === true;
    } else if (word === "endif") groups.pop();
    if (word || continues) {
      continues = line.trimEnd().endsWith("\\");
      return blank(line);
    }
    if (!group) return line;
    for (const bracket of line.match(/[{}()]/g) ?? []) group.balance += bracket === "{" || bracket === "(" ? 1 : -1;
    if (/^\s*[\w({}]/.test(line)) group.isWhole = endsStatement.test(line.trimEnd());
    return group.isDead ? blank(line) : line;
  });
}
