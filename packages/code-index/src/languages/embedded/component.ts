import { camelize, capitalize } from "@vue/shared";
import { chunkBySymbols } from "../chunks/by-symbols.ts";
import { type FileFacts, REFERENCE_WIDTH } from "../facts.ts";
import type { GrammarLanguage, Rule } from "../language.ts";
import { folderOf, nameOf } from "../path-index.ts";
import type { Lines } from "../syntax/lines.ts";

export const pascalCase = (name: string): string => capitalize(camelize(name));

/** The name under which a component's file is used as a tag. A page, which is never one, keeps its spelling. */
export function componentName(path: string): string {
  const stemOf = (name: string) => name.replace("...", "").split(".", 1)[0] ?? "";
  const own = stemOf(nameOf(path));
  const stem = (/^index$/i.test(own) && stemOf(nameOf(folderOf(path)))) || own || "default";
  return /(?:^|\/)components\//.test(path) ? pascalCase(stem) : stem;
}

/** Makes one symbol stand for the whole file: it holds the code that no other symbol does. */
export function asComponent(facts: Omit<FileFacts, "chunks">, index: number, file: Lines): Partial<FileFacts> {
  const own = facts.symbols[index];
  if (!own) return facts;
  const whole = { start: 1, line: 1, end: Math.max(1, file.count) };
  const symbols = facts.symbols.with(index, { ...own, ...whole, kind: "component" });
  const references = facts.references.map((value, at) => (at % REFERENCE_WIDTH === 3 && value < 0 ? index : value));
  const nested = symbols.map((symbol, at) => ({
    ...symbol,
    parent: at === index ? undefined : (symbol.parent ?? index),
  }));
  const chunks = file.count > 0 ? chunkBySymbols(file, nested) : [];
  return { ...facts, symbols, references, chunks };
}

/** The rule that a language has for a type of node, for a rule that replaces it to fall back on. */
export function ruleOf({ rules }: GrammarLanguage, type: string): Rule {
  const entry = Object.entries(rules).findLast(([types]) => types.split(" ").includes(type));
  return entry?.[1] ?? ((node, out) => out.visitExcept(node));
}
