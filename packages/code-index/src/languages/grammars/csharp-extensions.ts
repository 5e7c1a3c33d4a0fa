import { UNKNOWN } from "../expressions.ts";
import type { Collector } from "../extraction/collector.ts";
import type { SyntaxNode } from "../syntax/node.ts";

const BLOCK_HEAD = /(?<=^[ \t]*)extension(?=\s*(?:<[^(){};]{1,200}>)?\s*\([^{};=]{1,400}\{)/gm;
/** With `class` and a space before it, it is as long as `extension`. */
const STAND_IN = "_x_";

/** The grammar lacks C# 14's `extension(string text) { … }`, but reads a class with a primary constructor alike. */
export function withExtensionsAsClasses(text: string): string {
  return text.includes("extension") ? text.replace(BLOCK_HEAD, `class ${STAND_IN}`) : text;
}

export const isExtensionBlock = (node: SyntaxNode): boolean => node.get("name")?.text === STAND_IN;

/** The block's members belong to the class around it, and each takes the receiver as a first argument. */
export function defineExtensions(node: SyntaxNode, out: Collector): void {
  out.locals.scope(() => {
    for (const one of node.find("type_parameter_list")?.children ?? []) out.locals.declare(one.text, UNKNOWN);
    const receiver = node.find("parameter_list")?.first;
    const extended = out.visit(receiver?.get("type") ?? receiver?.get("name"));
    out.locals.declare(receiver?.get("name")?.text ?? "", extended);
    const count = out.symbols.length;
    out.visit(node.get("body"));
    for (const member of out.symbols.slice(count).filter(({ parent }) => parent === out.current)) {
      member.extends = extended;
      if (member.arity) member.arity = [member.arity[0] + 1, member.arity[1] + 1];
    }
  });
}
