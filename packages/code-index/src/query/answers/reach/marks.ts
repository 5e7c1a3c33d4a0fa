import type { Definition } from "../../../graph/graph.ts";
import { type FileFacts, referencesOf } from "../../../languages/facts.ts";
import type { Session } from "../../session.ts";

/** The names in a symbol's decorators, annotations and attributes: `get` for `@router.get("/")`, `Fact` for `[Fact]`. */
export async function marksOf({ path, symbol }: Definition, facts: FileFacts, session: Session): Promise<string[]> {
  const inSignature = symbol.signature.match(/(?<=@(?:\w+\.)*)\w+\b(?!\.)/g) ?? [];
  if (facts.language === "rust") {
    // Rust's attributes are no references, since they name nothing in the code.
    const head = (await session.lines(path)).slice(symbol.start - 1, symbol.line).join("\n");
    return head.match(/(?<=#\[(?:\w+::)*)\w+\b(?!::)/g) ?? [];
  }
  if (symbol.start === symbol.line && facts.language !== "csharp") return inSignature;
  const above = referencesOf(facts, undefined, [symbol.start, symbol.line])
    .filter(({ line, name }) => line < symbol.line || name.endsWith("Attribute"))
    .map(({ name }) => name.replace(/Attribute$/, ""));
  return [...inSignature, ...above];
}
