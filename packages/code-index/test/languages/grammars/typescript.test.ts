import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "definitions have a kind, a signature and a doc comment",
    {
      files: {
        "a.ts": `
/** Holds items. */
export abstract class Cart<out T> {
  size = 0;
  constructor(private store: Store) {}
  get empty() { return true; }
  @logged
  add(item: T): void {}
  clear = () => {};
}
export interface Store { save(): void; name: string }
export type Id = string;
enum Mode { Fast }
namespace Tools { export function pick() {} }
export const total = async (cart: Cart<Id>): Promise<number> => 1;`,
      },
      symbols: [
        "class Cart",
        "field Cart.size",
        "constructor Cart.constructor",
        "field Cart.store",
        "property Cart.empty",
        "method Cart.add",
        "method Cart.clear",
        "interface Store",
        "method Store.save",
        "property Store.name",
        "type Id",
        "enum Mode",
        "constant Mode.Fast",
        "namespace Tools",
        "function Tools.pick",
        "function total",
      ],
      definitions: {
        Cart: { doc: "Holds items.", start: 2, end: 10 },
        add: { start: 7, line: 8 },
        total: { signature: "const total = async (cart: Cart<Id>): Promise<number>" },
      },
    },
  ],
  [
    "calls follow barrels, renames, default exports, aliases and workspace packages",
    {
      files: {
        "packages/core/src/parse.ts": `
export function parse() {}
export default function format() {}
function hidden() {}`,
        "packages/core/src/index.ts": `
export * from "./parse.js";
export { parse as read, default as print } from "./parse.js";
export * as all from "./parse";`,
        "app/src/main.ts": `
import * as core from "@acme/core";
import { read as load, all } from "@acme/core";
import show from "../../packages/core/src/parse";
import { parse } from "node:path";
import { local } from "@/lib/local";
core.parse(); // =>> parse
core.print(); // =>> format
load(); // =>> parse
all.parse(); // =>> parse
show(); // =>> format
local(); // =>> local
parse();
JSON.parse();
hidden();`,
        "app/src/lib/local.ts": `
export const local = () => {};`,
      },
    },
  ],
  [
    "receivers are known from types, constructors, results and collections",
    {
      files: {
        "a.ts": `
interface Store { save(): void }
class Disk implements Store { save() {} self(): this { return this; } }
class Fast extends Disk { compact() {} }
class Draft { save() {} }
async function open(): Promise<Draft> {}
class App {
  constructor(private store: Store, private drafts: Map<string, Draft>) {}
  async run<T extends Draft>(one: T, many: Draft[], loose) {
    this.store.save(); // =>> Store.save =>> Disk.save
    this.drafts.get("a")?.save(); // =>> Draft.save
    (await open()).save(); // =>> open =>> Draft.save
    one.save(); // =>> Draft.save
    many.forEach((draft) => draft.save()); // =>> Draft.save
    new Fast().self().compact(); // =>> Fast =>> Disk.self =>> Fast.compact
    loose.compact(); // ~>> Fast.compact
  }
}`,
      },
      subtypes: { Store: ["Disk", "Fast"] },
    },
  ],
  [
    "a function in one callback is not seen from another",
    {
      files: {
        "a.ts": `
test("a", () => {
  function helper() {}
  helper(); // =>> helper
});
test("b", (helper) => helper());
test("c", () => helper());
export {};`,
      },
    },
  ],
  [
    "generic call signatures without semicolons do not hide what follows",
    {
      files: {
        "a.ts":
          "interface Get {\n  (path: string): Route\n  // Typed.\n  <T extends string>(path: T): Route\n  name(): string\n}\nclass Route {}",
      },
      symbols: ["interface Get", "method Get.name", "class Route"],
    },
  ],
  [
    "a component is called by its tag",
    {
      files: {
        "button.tsx": `
export const Button = () => <button />;
export const button = () => {};`,
        "page.tsx": `
import { Button, button } from "./button";
export const Page = () => <Button>a</Button>; // =>> Button
const plain = <button />;`,
      },
    },
  ],
])("%s", (_title, example) => check(example));
