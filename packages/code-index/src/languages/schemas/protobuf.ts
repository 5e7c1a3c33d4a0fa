import * as common from "../extraction/common-rules.ts";
import type { SymbolKind } from "../facts.ts";
import type { Language, Rule } from "../language.ts";

const defineType =
  (kind: SymbolKind): Rule =>
  (node, out) =>
    out.define({ kind, node, name: node.first, body: node.first && out.endOf(node.first) }, () => {
      out.visitEach(node.children.slice(1));
    });

const defineField =
  (kind: SymbolKind): Rule =>
  (node, out) =>
    out.define({ kind, node, name: node.find("identifier") }, (symbol) =>
      common.setType(symbol, out.visit(node.find("type"))),
    );

export const protobuf: Language = {
  id: "protobuf",
  extensions: ["proto"],
  grammar: "proto",
  implicitThis: true,
  closedTypes: true,
  // A field is set by a keyword argument or an object's key.
  mention: { before: String.raw`\s*(?::|=[^=])` },
  rules: {
    package: (node, out) => common.openNamespace(out, node, node.first),
    import: (node, out) => void out.import({ module: node.get("path")?.text.slice(1, -1) ?? "" }),
    message: defineType("message"),
    service: defineType("service"),
    enum: defineType("enum"),
    rpc: (node, out) => {
      const types = node.findAll("message_or_enum_type");
      const body = { start: Math.min(node.end, (types.at(-1)?.end ?? node.end) + 1) };
      out.define({ kind: "method", node, name: node.first, body }, () => out.visitEach(types));
    },
    "field map_field oneof_field": defineField("field"),
    enum_field: defineField("constant"),
    type: common.firstChild,
    message_or_enum_type: (node, out) => common.qualified(out, node.children),
    option: common.skip,
  },
};
