import { capitalised } from "@docent/common/text";
import { splitWords } from "@docent/retrieval/words";
import type { Reference } from "../../languages/facts.ts";
import type { Entity, SourceFile } from "../resolution/source-file.ts";

/** How code meets what a schema defines. The code between them is generated, so only conventions join the two. */
export interface Contract {
  /** The names under which code uses a symbol. */
  usedAs(symbol: Entity): string[];
  /** Whether a reference of one of those names is of the kind that means the symbol. By default, each is. */
  isUse?(symbol: Entity, reference: Reference, file: SourceFile): boolean;
  /** Whether code only describes the symbol, as an interface does that somebody wrote for a client. */
  isDescribedBy?(symbol: Entity, code: Entity): boolean;
  /** The names under which code may implement a symbol. */
  implementedAs?(symbol: Entity): string[];
  /** How sure it is that code of such a name does, if at all. `holder` is the type that the code belongs to. */
  implements?(code: Entity, symbol: Entity, holder: Entity | undefined): "resolved" | "name" | undefined;
}

/** `add_visit`, `addVisit` and `AddVisit`, from any of them. */
export function spellingsOf(name: string): { snake: string; camel: string; pascal: string } {
  const words = splitWords(name);
  const pascal = name.includes("_") ? words.map(capitalised).join("") : capitalised(name);
  return { snake: words.join("_"), camel: pascal.charAt(0).toLowerCase() + pascal.slice(1), pascal };
}

/** The names that generators give to a field and its accessors. */
export function fieldNames(name: string): string[] {
  const { snake, camel, pascal } = spellingsOf(name);
  const accessors = ["get", "Get", "set", "has", "clear", "add", "addAll", "put", "putAll"].map(
    (verb) => verb + pascal,
  );
  return [name, snake, camel, pascal, ...accessors, ...["List", "Count", "Map"].map((end) => `get${pascal}${end}`)];
}
