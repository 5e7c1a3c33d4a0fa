import type { Definition, Edge } from "../../../graph/graph.ts";
import { languageOf } from "../../../languages/registry.ts";
import type { EdgeRelation } from "./finding.ts";

/** By language, the methods that its syntax calls without their name. A pattern sees the name, a space and the signature. */
const CALLED_BY_SYNTAX: Record<string, RegExp> = {
  kotlin: /\boperator\b.*\bfun\b/,
  scala: /^(?:apply|unapply(?:Seq)?|update) |\bimplicit def\b/,
  swift: /^(?:callAsFunction|subscript|deinit|[^\w\s]+) /,
  dart: /^call |\boperator\b/,
  python: /^__(?!init__)\w+__ /,
  php: /^__(?!construct)\w+ /,
  lua: /^__[a-z]+ /,
  ruby: /^(?:method_missing|[^\w\s]+) /,
  csharp: /\boperator\b|\bthis\[/,
  cpp: /\boperator\b|^~/,
};

export function isCalledBySyntax({ path, symbol }: Definition): boolean {
  const pattern = CALLED_BY_SYNTAX[languageOf(path)];
  return symbol.kind !== "constructor" && pattern?.test(`${symbol.name} ${symbol.signature}`) === true;
}

/** Why the links of these definitions cannot all be found, whatever the repository holds. */
export function blindSpotsOf(relation: EdgeRelation, definitions: Definition[], edges: Edge[]): string[] {
  if (relation === "callees") return [];
  if (relation === "implementers") {
    const inSchema = definitions.find(
      ({ path, symbol }) =>
        (symbol.graphql && symbol.kind === "field") || (languageOf(path) === "protobuf" && symbol.kind === "method"),
    );
    if (!inSchema || edges.length > 0) return [];
    return [
      `Code that implements ${inSchema.symbol.name} is found only if it has that name. The intent "text" shows where it is registered.`,
    ];
  }
  const unspelt = definitions.find(isCalledBySyntax);
  if (!unspelt) return [];
  return [
    `${unspelt.symbol.name} can be called without its name, and such calls are not found. The references of its type lead to them.`,
  ];
}
