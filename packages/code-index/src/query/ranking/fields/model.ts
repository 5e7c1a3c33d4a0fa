import { nameKey } from "../../../indexing/keys.ts";
import { IDENTIFIER } from "../../../indexing/terms.ts";
import { type CodeSymbol, holdsValue, type SymbolKind } from "../../../languages/facts.ts";
import type { Session } from "../../session.ts";
import type { Spot } from "../spots.ts";

/** A type of record, as all its definitions together show it: a class, a table, a client's interface. */
export interface Model {
  name: string;
  /** The one with the most fields is first. */
  definitions: Spot[];
  fields: string[];
}

const TYPES = new Set<SymbolKind>(["class", "interface", "struct", "type", "model", "table", "message"]);
const ENDINGS = ["", "Model", "Entity", "Schema"];
const FEWEST_FIELDS = 2;

/** The first of the names that is a type with fields. Case and underscores do not count. */
export async function findModel(names: string[], session: Session): Promise<Model | undefined> {
  for (const name of names) {
    const keys = ENDINGS.map((ending) => nameKey(`${name} ${ending}`));
    const slots = [...(await session.slotsUnder(keys)).values()].flat();
    const paths = [...new Set(slots.flatMap((slot) => session.view.pathsOfSlot(slot)))];
    const facts = await session.facts(paths.filter((path) => session.priorOf(path) === 1).sort());
    const isWanted = (symbol: CodeSymbol) => TYPES.has(symbol.kind) && keys.includes(nameKey(symbol.name));
    const types = [...facts].flatMap(([path, { symbols }]) =>
      symbols.filter(isWanted).map((type) => ({ path, line: type.line, fields: fieldsOf(type, symbols) })),
    );
    const [fullest] = types.sort((a, b) => b.fields.length - a.fields.length);
    if (!fullest || fullest.fields.length < FEWEST_FIELDS) continue;
    const same = types.filter(({ fields }) => isMostlyAmong(fields, fullest.fields));
    return { name, definitions: same, fields: [...new Set(same.flatMap(({ fields }) => fields))] };
  }
  return undefined;
}

/** A namesake with other fields is another thing, as a menu's `Item` is beside a shop's. */
function isMostlyAmong(fields: string[], others: string[]): boolean {
  const known = new Set(others.map(nameKey));
  const shared = fields.filter((field) => known.has(nameKey(field)));
  return shared.length > 0 && shared.length >= fields.length / 2;
}

/** With those of its bases in the same file. A base elsewhere is mostly shared by all models, as their ids are. */
function fieldsOf(type: CodeSymbol, symbols: CodeSymbol[]): string[] {
  const bases = new Set(type.bases?.join(" ").match(IDENTIFIER));
  const isOwner = (owner: CodeSymbol | undefined) => owner === type || (owner !== undefined && bases.has(owner.name));
  return symbols
    .filter(({ kind, scope, parent = -1 }) => holdsValue(kind) && !scope && isOwner(symbols[parent]))
    .map(({ name }) => name);
}
