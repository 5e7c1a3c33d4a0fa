import { csharp } from "../grammars/csharp.ts";
import type { GrammarLanguage, Language } from "../language.ts";
import { nameOf } from "../path-index.ts";
import { Lines } from "../syntax/lines.ts";
import { asComponent, ruleOf } from "./component.ts";
import { HostProgram } from "./host-program.ts";
import { readMarkup } from "./markup.ts";
import { CALLED, RazorReader } from "./razor-reader.ts";

/** The method that holds the markup's code. It is no symbol, so that this code belongs to the component. */
const MARKUP = "__markup";

const usual = { method: ruleOf(csharp, "method_declaration"), call: ruleOf(csharp, "invocation_expression") };

const host: GrammarLanguage = {
  ...csharp,
  rules: {
    ...csharp.rules,
    method_declaration: (node, out) => {
      if (node.get("name")?.text !== MARKUP) return usual.method(node, out);
      out.function(node, () => void out.visit(node.get("body")));
    },
    invocation_expression: (node, out) => {
      const callee = node.get("function");
      if (callee?.type !== "identifier" || callee.text !== CALLED) return usual.call(node, out);
      return out.as("call", () => out.visit(node.get("arguments")?.first?.last));
    },
  },
};

/** A file's `@code` blocks and injected properties as a class, in their own lines. */
export function membersInRazor(text: string): string {
  const reader = new RazorReader(new Lines(text));
  readMarkup(reader.markup, 0, reader, "file");
  return `class Component {${reader.members.inPlace()}\n}`;
}

/** A component or a view is a partial class that is named for its file. */
export const razor: Language = {
  id: "razor",
  extensions: ["razor", "cshtml"],
  family: csharp.family ?? csharp.id,
  implicitThis: true,
  closedTypes: true,
  extensionMethods: "static",
  globalImports: true,
  embeds: [csharp],
  nameInPath: (path) =>
    nameOf(path)
      .replace(/\.\w+$/, "")
      .replace(/^(?=\d)|[^\p{L}\d_]/gu, "_"),
  async extract(text, parse, name) {
    const file = new Lines(text);
    const reader = new RazorReader(file);
    readMarkup(reader.markup, 0, reader, "file");

    const program = new HostProgram(file);
    program.append(reader.usings);
    if (reader.namespace) program.write(`\nnamespace ${reader.namespace};`, 0);
    program.write(`\npartial class ${name || "Component"}`, 0);
    for (const [index, base] of reader.bases.entries()) program.wrap(index === 0 ? " : " : ", ", base, "");
    program.write("{\n", 0);
    program.append(reader.members);
    program.write(`\nvoid ${MARKUP}() {`, 0);
    program.append(reader.markup);
    program.write("\n}}", text.length);

    const facts = await program.read(parse, host);
    const index = facts.symbols.findIndex(({ kind }) => kind !== "namespace");
    return asComponent(facts, facts.symbols[index]?.name === name ? index : facts.symbols.length, file);
  },
};
