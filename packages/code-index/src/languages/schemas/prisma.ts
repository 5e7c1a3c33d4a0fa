import * as common from "../extraction/common-rules.ts";
import type { SymbolKind } from "../facts.ts";
import type { Language, Rule } from "../language.ts";

const defineType =
  (kind: SymbolKind): Rule =>
  (node, out) =>
    out.define({ kind, node, name: node.first, body: node.last }, () => out.visit(node.last));

export const prisma: Language = {
  id: "prisma",
  extensions: ["prisma"],
  grammar: "prisma",
  closedTypes: true,
  // A query names fields as the keys of objects.
  mention: { before: String.raw`\s*[:,}]` },
  rules: {
    "model_declaration type_declaration": defineType("model"),
    view_declaration: defineType("view"),
    enum_declaration: defineType("enum"),
    enumeral: (node, out) => out.define({ kind: "constant", node, name: node.first }),
    column_declaration: (node, out) =>
      out.define({ kind: "field", node, name: node.first }, (symbol) => {
        const type = node.find("column_type")?.first;
        if (type) common.setType(symbol, out.name(type));
      }),
  },
};
