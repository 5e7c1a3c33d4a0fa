import { append } from "../model/maps.ts";
import type { Item } from "../model/types.ts";

/** What generators put around an operation id: Intrig, Orval, RTK Query and the like. */
const HOOK = /^use(?:Lazy|Suspense)?([A-Z]\w*?)(?:Async|(?:Suspense|Infinite)?Query|Mutation|Infinite|Suspense)?$/;

const loose = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Finds items by id, or by name in any casing. */
export class Names {
  readonly #byId = new Map<string, Item[]>();
  readonly #byName = new Map<string, Item[]>();

  constructor(items: Item[]) {
    for (const item of items) {
      append(this.#byId, item.id, item);
      append(this.#byName, loose(item.name), item);
    }
    this.#byName.delete("");
  }

  withId(id: string): Item[] {
    return this.#byId.get(id) ?? [];
  }

  alike(name: string): Item[] {
    return this.#byName.get(loose(name)) ?? [];
  }

  forHook(name: string): Item[] {
    if (!HOOK.test(name)) return [];
    const readings = [name.slice(3), withoutHook(name)].map((each) =>
      this.alike(each).filter(({ type }) => type === "rest"),
    );
    return readings.find((items) => items.length > 0) ?? [];
  }
}

/** `useGetUserQuery` gives `GetUser`. */
export const withoutHook = (word: string) => HOOK.exec(word)?.[1] ?? word;
