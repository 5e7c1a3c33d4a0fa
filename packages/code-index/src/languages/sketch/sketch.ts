import { membersInRazor } from "../embedded/razor.ts";
import type { LanguageId } from "../facts.ts";
import { languageById } from "../registry.ts";
import { Lines } from "../syntax/lines.ts";
import { MAX_PARSED, treeOf } from "../walk.ts";
import type { Code } from "./code.ts";
import { csharp } from "./csharp.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import { javascript } from "./javascript.ts";
import { kotlin } from "./kotlin.ts";
import { php } from "./php.ts";
import { python } from "./python.ts";
import { ruby } from "./ruby.ts";
import { rust } from "./rust.ts";
import { Sketcher, type SketchRules } from "./sketcher.ts";

interface Sketching {
  rules: SketchRules;
  /** For a language that embeds another: that language, and the text with all else taken out of its lines. */
  inner?: { language: LanguageId; textOf(text: string): string };
}

const blankLines = (text: string) => text.replace(/[^\n]/g, "");
const SCRIPT = /<script\b(?:"[^"]*"|[^>"])*>(.*?)<\/script>|<|[^<]+/gs;
const scriptsOf = (text: string) =>
  text.replace(SCRIPT, (whole, code?: string) =>
    code ? blankLines(whole.slice(0, whole.lastIndexOf(code))) + code : blankLines(whole),
  );
const component: Sketching = { rules: javascript, inner: { language: "typescript", textOf: scriptsOf } };

/** By the id of a language. */
const SKETCHING: Record<string, Sketching> = {
  javascript: { rules: javascript },
  typescript: { rules: javascript },
  tsx: { rules: javascript },
  vue: component,
  svelte: component,
  python: { rules: python },
  java: { rules: java },
  kotlin: { rules: kotlin },
  csharp: { rules: csharp },
  razor: { rules: csharp, inner: { language: "csharp", textOf: membersInRazor } },
  ruby: { rules: ruby },
  php: { rules: php },
  go: { rules: go },
  rust: { rules: rust },
};

export const canSketch = (language: LanguageId): boolean => (languageById(language)?.id ?? "") in SKETCHING;

/** The top-level code of a file, or undefined where it cannot be parsed. It blocks its thread while it parses. */
export async function sketchFile({
  language,
  text,
}: {
  language: LanguageId;
  text: string;
}): Promise<Code[] | undefined> {
  const { rules, inner } = SKETCHING[languageById(language)?.id ?? ""] ?? {};
  const parsedAs = languageById(inner?.language ?? language);
  if (!rules || !parsedAs || !("grammar" in parsedAs) || text.length > MAX_PARSED) return undefined;
  // Without a last line break, Kotlin's grammar takes an annotated class for an expression.
  const lines = new Lines(`${inner?.textOf(text) ?? text}\n`);
  const tree = await treeOf(parsedAs, lines.text);
  return tree && new Sketcher(rules, lines, tree.comments).all(tree.root.children);
}
