import { type CodeSymbol, type FileFacts, holdsValue, type SymbolKind } from "../../languages/facts.ts";
import type { Language } from "../../languages/language.ts";
import type { Definition } from "../answers.ts";
import { type SymbolId, symbolId } from "../symbol-id.ts";

/** A symbol in its file. Within one question there is one such object for each, so they compare by identity. */
export interface Entity {
  tag: "entity";
  file: SourceFile;
  index: number;
  symbol: CodeSymbol;
}

const nameTables = new WeakMap<FileFacts, Map<string, number[]>>();

export class SourceFile {
  readonly #entities = new Map<number, Entity>();
  readonly #named = new Map<string, Entity[]>();

  constructor(
    readonly path: string,
    readonly facts: FileFacts,
    readonly language: Language,
  ) {}

  get family(): string {
    return this.language.family ?? this.language.id;
  }

  at(index: number | undefined): Entity | undefined {
    const symbol = index === undefined ? undefined : this.facts.symbols[index];
    if (index === undefined || !symbol) return undefined;
    const entity = this.#entities.get(index) ?? { tag: "entity", file: this, index, symbol };
    this.#entities.set(index, entity);
    return entity;
  }

  where(test: (symbol: CodeSymbol) => unknown): Entity[] {
    const found: Entity[] = [];
    this.facts.symbols.forEach((symbol, index) => {
      const entity = test(symbol) ? this.at(index) : undefined;
      if (entity) found.push(entity);
    });
    return found;
  }

  /** The places of the imports that bind a name. */
  importsAs(name: string): number[] {
    const found: number[] = [];
    const { imports } = this.facts;
    for (let index = 0; index < imports.length; index++) if (imports[index]?.as === name) found.push(index);
    return found;
  }

  /** What the file's code can name. GraphQL is reached only through the schema. */
  named(name: string): Entity[] {
    const known = this.#named.get(name) ?? this.#lookUp(name);
    this.#named.set(name, known);
    return known;
  }

  #lookUp(name: string): Entity[] {
    let table = nameTables.get(this.facts);
    if (!table) {
      table = new Map();
      nameTables.set(this.facts, table);
      for (const [index, symbol] of this.facts.symbols.entries()) {
        if (!symbol.graphql && !table.get(symbol.name)?.push(index)) table.set(symbol.name, [index]);
      }
    }
    return table.get(name)?.flatMap((index) => this.at(index) ?? []) ?? [];
  }
}

export const parentOf = (entity: Entity) => entity.file.at(entity.symbol.parent);
export const idOf = (entity: Entity): SymbolId => symbolId(entity.file.path, entity.index);

export function definitionOf(entity: Entity): Definition {
  return { id: idOf(entity), path: entity.file.path, index: entity.index, symbol: entity.symbol };
}

const oneOf = (...kinds: SymbolKind[]) => {
  const set = new Set(kinds);
  return ({ symbol }: Entity) => set.has(symbol.kind);
};
export const isType = oneOf(
  "class",
  "interface",
  "struct",
  "trait",
  "module",
  "enum",
  "component",
  "message",
  "service",
  "model",
  "table",
  "view",
);
export const isInterface = oneOf("interface", "trait");
export const isFunction = oneOf("function", "method", "constructor", "macro");
export const isMember = oneOf("method", "property", "field", "constructor");
export const isData = ({ symbol }: Entity): boolean => holdsValue(symbol.kind);
