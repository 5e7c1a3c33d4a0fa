import { lastName } from "../../languages/expressions.ts";
import { contentOf } from "./evaluate.ts";
import type { Loader } from "./loader.ts";
import { type Entity, isData } from "./source-file.ts";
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
    const standIns = values.filter((value) => value.tag === "module" || isAlias(value));
    return this.#best(standIns.flatMap((value) => contentOf(loader, value)));
  }

  #best(values: Value[]): Entity | undefined {
    const found = values.filter(isEntity).filter((entity) => this.#ranks.has(entity));
    return found.sort((a, b) => (this.#ranks.get(a) ?? 0) - (this.#ranks.get(b) ?? 0))[0];
  }
}

export const isAlias = (value: Value): boolean =>
  isEntity(value) && isData(value) && lastName(value.symbol.type ?? "") === value.symbol.name;
