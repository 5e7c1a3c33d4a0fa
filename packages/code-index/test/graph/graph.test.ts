import fc from "fast-check";
import { expect, test } from "vitest";
import { openGraph } from "../../src/graph/graph.ts";
import { LIMITS } from "../../src/graph/limits.ts";
import { memoryReader } from "./memory-reader.ts";

const shop = await memoryReader({
  "shop/__init__.py": "from .cart import checkout",
  "shop/base.py": "class Base:\n    def total(self): ...",
  "shop/cart.py": `import json
from .base import Base
class Cart(Base):
    def __init__(self): ...
    def get(self): ...
    def pay(self, bank):
        self.total()
        bank.transfer()
        json.dumps(self)
def checkout(cart: Cart):
    cart.pay()
    return Cart()`,
  "shop/bank.py":
    "class Bank:\n    def transfer(self): ...\ndef look(cart, options):\n    cart.get()\n    options.get()",
  "tests/test_cart.py": "def checkout(): ...",
});
const graph = openGraph(shop.reader);
const places = ({ edges }) => edges.map(({ path, line, kind, resolved }) => `${path}:${line} ${kind} ${resolved}`);

test.each([
  ["checkout", ["shop/cart.py checkout", "tests/test_cart.py checkout"]],
  ["shop.checkout", ["shop/cart.py checkout"]],
  ["shop.cart.Cart.pay()", ["shop/cart.py Cart.pay"]],
  ["cart::PAY", ["shop/cart.py Cart.pay"]],
  ["Cart#total", ["shop/base.py Base.total"]],
  ["Bank.pay", []],
  ["", []],
])("the definitions of %j", async (name, expected) => {
  expect((await graph.definitions(name)).map(({ path, symbol }) => `${path} ${symbol.qualifiedName}`)).toEqual(
    expected,
  );
});

test("callees say which were resolved, and leave out other projects' functions", async () => {
  const { edges } = await graph.callees("Cart.pay");
  expect(edges.map(({ to, resolved }) => [to.symbol.qualifiedName, resolved])).toEqual([
    ["Base.total", true],
    ["Bank.transfer", false],
  ]);
});

test("references include imports, bases and annotations", async () => {
  expect(places(await graph.references("Base"))).toEqual(["shop/cart.py:3 extends true", "shop/cart.py:2 import true"]);
  expect(places(await graph.references("Cart"))).toEqual(["shop/cart.py:10 use true", "shop/cart.py:12 call true"]);
});

test("a constructor's callers are those of its class", async () => {
  expect(places(await graph.callers("Cart.__init__"))).toEqual(["shop/cart.py:12 call true"]);
});

test("a standard method's name matches only on a receiver that is named like the type", async () => {
  expect(places(await graph.callers("Cart.get"))).toEqual(["shop/bank.py:4 call false"]);
});

test("another project's function has callers too", async () => {
  expect(places(await graph.callers("json.dumps"))).toEqual(["shop/cart.py:9 call false"]);
  expect(places(await graph.callers("yaml.dumps"))).toEqual([]);
});

test("related symbols are the resolved neighbours, and none for a symbol that is gone", async () => {
  const symbols = await Promise.all(["Cart.pay", "Base"].map(async (name) => (await graph.definitions(name))[0]));
  const related = await graph.related([...symbols, { path: "gone.py", index: 0 }]);
  expect(related.map((all) => all.map(({ relation, definition }) => `${relation} ${definition.symbol.name}`))).toEqual([
    ["called by checkout", "calls total"],
    ["extended by Cart"],
    [],
  ]);
});

test("cycles of imports, bases and results end", async () => {
  const { reader } = await memoryReader({
    "a.ts": 'export * from "./b"; import { B, g } from "./b"; export class A extends B {} export const f = () => g();',
    "b.ts":
      'export * from "./a"; import { A, f, no } from "./a"; export class B extends A { run() {} } export const g = () => f();\nf().run(); no();\nnew A().run();',
  });
  expect(places(await openGraph(reader).callers("run"))).toEqual(["b.ts:3 call true", "b.ts:2 call false"]);
  expect((await openGraph(reader).subtypes("B")).edges.map(({ from }) => from.symbol.name)).toContain("A");
});

test("a very common name is followed in every file, which is read in batches", async () => {
  const users = Array.from({ length: LIMITS.filesHeld + 250 }, (_, at) => [`u${at}.py`, "from log import log\nlog()"]);
  const { reader, counts } = await memoryReader({ "log.py": "def log(): ...", ...Object.fromEntries(users) });
  const { edges } = await openGraph(reader).callers("log");
  expect(edges.filter(({ resolved }) => resolved)).toHaveLength(users.length);
  expect(counts.batches).toBeLessThan(users.length / 20);
});

test("a path filter limits the files that are read, and never the subject", async () => {
  const users = Array.from({ length: 300 }, (_, at) => [`app/u${at}.py`, "from log import log\nlog()"]);
  const files = { "log.py": "def log(): ...", "zeta/z.py": "from log import log\nlog()" };
  const { reader, counts } = await memoryReader({ ...files, ...Object.fromEntries(users) });
  const links = await openGraph(reader).callers("log", { pathFilter: (path) => path.startsWith("zeta/") });
  expect(places(links)).toEqual(["zeta/z.py:2 call true"]);
  expect(counts.files).toBe(2);
});

test("an id leads to one symbol of a name, and an edge gives the id for the next hop", async () => {
  const { reader } = await memoryReader({
    "a.py": "def save(): ...\ndef step():\n    save()\ndef top():\n    step()",
    "b.py": "def save(): ...\ndef step():\n    save()\ndef other():\n    step()",
  });
  const graph = openGraph(reader);
  const [save] = await graph.definitions("a.py:save");
  const first = await graph.callersOf([save.id]);
  const second = await openGraph(reader).callersOf(first.edges.map(({ from }) => from.id));
  expect(second.edges.map(({ path, from }) => `${path} ${from.symbol.name}`)).toEqual(["a.py top"]);
  expect((await graph.callersOf(["9:gone.py"])).edges).toEqual([]);
});

test("a cancelled question rejects", async () => {
  await expect(graph.callers("pay", { signal: AbortSignal.abort(new Error("cancelled")) })).rejects.toThrow(
    "cancelled",
  );
});

test("any text can be asked about", async () => {
  const names = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.stringMatching(/^(Cart|pay|__proto__|[.:#()<>|@%?]){0,6}$/),
  );
  const property = fc.asyncProperty(
    names,
    fc.constantFrom("callers", "callees", "references", "subtypes"),
    async (name, ask) => {
      for (const { path } of (await graph[ask](name)).edges) expect(shop.files.has(path)).toBe(true);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 200 });
});
