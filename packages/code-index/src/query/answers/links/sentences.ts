import type { Definition } from "../../../graph/graph.ts";
import { some } from "../../hit.ts";
import type { Question } from "../question.ts";
import { shortName } from "../related.ts";

const MAX_PLACES = 5;

export function placesOf(definitions: Definition[]): string {
  const places = definitions.map(({ path, symbol }) => `${shortName(symbol.qualifiedName)} (${path}:${symbol.line})`);
  return some(places, MAX_PLACES);
}

export async function noSuchSymbol(name: string, { session }: Question): Promise<string> {
  const near = await session.graph.nearNames(name, session.signal);
  return `No symbol is named ${name}.${near.length > 0 ? ` Did you mean ${placesOf(near)}?` : ""}`;
}
