import { isName, lastName } from "../../languages/expressions.ts";
import { contentOf, evaluateCallee, placeIn } from "./evaluate.ts";
import type { Loader } from "./loader.ts";
import { type Entity, isData, isFunction } from "./source-file.ts";
import { isEntity, type Value } from "./values.ts";

/** The symbols that a question is about, best first. There may be thousands, so they are looked up and not scanned. */
export class Targets {
  readonly #ranks = new Map<Value, number>();
  readonly #byName = new Map<string, Entity[]>();

  constructor(entities: Entity[]) {
    for (const [rank, entity] of entities.entries()) {
      this.#ranks.set(entity, rank);
      const namesakes = this.#byName.get(entity.symbol.name) ?? [];
      namesakes.push(entity);
      this.#byName.set(entity.symbol.name, namesakes);
    }
  }

  get isEmpty(): boolean {
    return this.#ranks.size === 0;
  }

  named(name: string): Entity[] {
    return this.#byName.get(name) ?? [];
  }

  /** The best target among some values, or behind one that is only another name for it, as in `{ parse }`. */
  among(loader: Loader, values: Value[]): Entity | undefined {
    const direct = this.#best(values);
    if (direct) return direct;
    const standIns = values.filter((value) => value.tag === "module" || isAlias(value) || isCalledTypeAlias(value));
    return this.#best(standIns.flatMap((value) => contentOf(loader, value)));
  }

  /**
   * The function that a call of one of these variables reaches. It is certain only through constants, since
   * another variable may be set anew, and a wrapper such as `debounce(save)` may call something else.
   */
  calledThrough(loader: Loader, values: Value[]): { target: Entity; resolved: boolean } | undefined {
    const reached = new Map(values.map((value) => [value, true]));
    // A variable adds what it holds, which this loop then reaches too.
    for (const [value, resolved] of reached) {
      if (!isEntity(value)) continue;
      if (isCallable(value) && this.#ranks.has(value)) return { target: value, resolved };
      const { kind, type, wraps } = value.symbol;
      const held = wraps ?? type;
      if (!isData(value) || held === undefined) continue;
      const isFixed = kind === "constant" && wraps === undefined && isName(held);
      for (const next of evaluateCallee(loader, placeIn(value), held)) {
        if (!reached.has(next)) reached.set(next, resolved && isFixed);
      }
    }
    return undefined;
  }

  #best(values: Value[]): Entity | undefined {
    const found = values.filter(isEntity).filter((entity) => this.#ranks.has(entity));
    return found.sort((a, b) => (this.#ranks.get(a) ?? 0) - (this.#ranks.get(b) ?? 0))[0];
  }
}

/** A variable's facts do not tell a class from an instance of it, so only these are followed through variables. */
export const isCallable = (entity: Entity): boolean => isFunction(entity) || entity.symbol.kind === "component";

const isCalledTypeAlias = (value: Value): boolean =>
  isEntity(value) && value.symbol.kind === "type" && value.file.language.callsTypeAliases === true;

export const isAlias = (value: Value): boolean =>
  isEntity(value) && isData(value) && lastName(value.symbol.type ?? "") === value.symbol.name;
