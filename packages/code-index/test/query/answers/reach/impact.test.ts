import fc from "fast-check";
import { expect, it } from "vitest";
import { MAX_GUESSES, MAX_IMPACT } from "../../../../src/query/answers/reach/impact.ts";
import { allPages } from "../../../support/pages.ts";
import { project } from "../../../support/project.ts";
import { startService } from "../../../support/service.ts";

const SHOP = {
  "tax.ts": "export function tax(sum: number) {\n  return sum / 5;\n}\n\nexport function unused() {}\n",
  "cart.ts": 'import { tax } from "./tax";\n\nexport function total() {\n  return tax(1);\n}\n',
  "api/app.ts": 'import { total } from "../cart";\n\napp.post("/orders", () => total());\n',
  "cart.test.ts": 'import { total } from "./cart";\n\nit("adds tax", () => total());\n',
};
const waysOf = ({ results }) => results.map(({ symbol, related }) => `${symbol}: ${related[0]}`);
const impact = { intent: "impact" };

it("lists what depends on a name, nearest first, with the way, the entry points and the tests", async () => {
  const { ask } = await startService();
  const reply = await ask(project(SHOP), "what breaks if I change tax?");
  expect(reply).toMatchObject({ intent: "impact", complete: true });
  expect(waysOf(reply)).toEqual([
    "total: calls tax",
    "POST /orders: calls total → calls tax",
    "adds tax: calls total → calls tax",
  ]);
  expect(reply.results.map(({ certainty }) => certainty)).toEqual(["resolved", "resolved", "resolved"]);
  expect(reply.notes).toContain("Entry points: POST /orders.");
  expect(reply.notes.join()).toContain('Tests: "adds tax".');
});

it("says that nothing depends on a name, and tells that from a name that does not exist", async () => {
  const { ask } = await startService();
  const shop = project(SHOP);
  expect(await ask(shop, "unused", impact)).toMatchObject({
    total: 0,
    complete: true,
    notes: ["Nothing was found to depend on unused."],
  });
  expect((await ask(shop, "totl", impact)).notes.join()).toContain("No symbol is named totl. Did you mean total");
});

it("limits the results to a path, though the way leads through other folders", async () => {
  const { ask } = await startService();
  const reply = await ask(project(SHOP), "tax", { ...impact, path: "api" });
  expect(reply.symbols).toEqual(["POST /orders"]);
  expect(reply.notes).toContain("2 more lie outside that path.");
});

it.each(["tax.ts", "tax.ts:2"])("takes %s as its subject", async (subject) => {
  const { ask } = await startService();
  expect((await ask(project(SHOP), subject, impact)).symbols).toEqual(["total", "POST /orders", "adds tax"]);
});

it("follows an interface to its implementers, and an override to those who call its base", async () => {
  const { ask } = await startService();
  const shop = project({
    "Store.java": "interface Store {\n  void save();\n  void load();\n}\n",
    "Disk.java": "class Disk implements Store {\n  public void save() {}\n  public void load() {}\n}\n",
    "Till.java": "class Till {\n  void pay(Store store) {\n    store.save();\n  }\n}\n",
  });
  expect(waysOf(await ask(shop, "Store.save", impact))).toEqual([
    "Disk.save: overrides Store.save",
    "Till.pay: calls Store.save",
  ]);
  expect(waysOf(await ask(shop, "Disk.save", impact))).toEqual([
    "Store.save: is overridden by Disk.save",
    "Till.pay: calls Disk.save via Store.save",
  ]);
  expect((await ask(shop, "Store", impact)).symbols).toEqual(["Disk", "Disk.save", "Disk.load", "Till.pay"]);
});

it("is as uncertain as the weakest link, and names every definition of an ambiguous name", async () => {
  const { ask } = await startService();
  const shop = project({
    "a.py":
      "class Card:\n    def charge_now(self):\n        pass\n\nclass Cash:\n    def charge_now(self):\n        pass\n",
    "b.py": "def pay(means):\n    means.charge_now()\n\ndef checkout():\n    pay(None)\n",
  });
  const reply = await ask(shop, "charge_now", impact);
  expect(reply.results.map(({ symbol, certainty }) => `${symbol} ${certainty}`)).toEqual(["pay name", "checkout name"]);
  expect(reply.notes[0]).toContain("charge_now has 2 definitions: Card.charge_now (a.py:2), Cash.charge_now (a.py:6)");
});

it("does not build on a guess by a common word, and says so", async () => {
  const { ask } = await startService();
  const shop = project({
    "a.py": "class Card:\n    def charge(self): pass\nclass Phone:\n    def charge(self): pass\n",
    "b.py": "def pay(means):\n    means.charge()\n\ndef checkout():\n    pay(None)\n",
  });
  const reply = await ask(shop, "Card.charge", impact);
  expect(reply).toMatchObject({ symbols: ["pay"], complete: false });
  expect(reply.notes[0]).toContain("Linked only by a name, and not followed further: pay.");
});

it("builds on only so many guesses", async () => {
  const { ask } = await startService();
  const users = Array.from({ length: MAX_GUESSES + 1 }, (_, at) => `def pay${at}(means):\n    means.charge_now()\n`);
  const shop = project({ "a.py": "class Card:\n    def charge_now(self): pass\n", "b.py": users.join("") });
  expect((await ask(shop, "charge_now", impact)).notes[0]).toContain(`not followed further: pay${MAX_GUESSES}.`);
});

it.each([
  ["a computed name", "class Lexer {\n  word() {}\n}\nfunction lex(state) {\n  new Lexer()[state]();\n}\n"],
  ["the type that its object is passed as", "const tag = {\n  word() {},\n};\nfunction lex() {\n  use(tag);\n}\n"],
])("does not say that nothing depends on a method that is called by %s", async (_, code) => {
  const { ask } = await startService();
  const reply = await ask(project({ "a.ts": code }), "word", impact);
  expect(reply).toMatchObject({ complete: false, results: [{ symbol: "lex", certainty: "name" }] });
});

it("lists a prototype, which has to change with its function", async () => {
  const { ask } = await startService();
  const shop = project({
    "tax.h": "int tax(int sum);\n",
    "tax.c": '#include "tax.h"\nint tax(int sum) { return 1; }\n',
  });
  shop.write({ "tax.c": '#include "tax.h"\nint tax(int sum, int rate) { return 1; }\n' });
  expect(waysOf(await ask(shop, ".", impact))).toEqual(["tax: declares tax"]);
});

it("lists where a type stands in for an interface, once a method's signature has changed", async () => {
  const { ask } = await startService();
  const code =
    "package a\ntype Router interface { Use() }\ntype Mux struct{}\nfunc (m *Mux) Use() {}\nfunc New() Router { return &Mux{} }\n";
  const shop = project({ "a.go": code });
  shop.write({ "a.go": code.replace("Mux) Use()", "Mux) Use(n int)") });
  expect(waysOf(await ask(shop, ".", impact))).toContain("a.New: names the type of Mux.Use (name match only)");
});

it.each([
  [
    "a.go",
    "package a\ntype base struct{}\nfunc (b *base) flushAll() {}\ntype fancy struct{ base }\nfunc (f *fancy) read() { f.base.flushAll() }\n",
  ],
  [
    "a.ts",
    "interface Plugin { flushAll(): void }\nfunction plugin(): Exclude<Plugin | null, null> {}\nfunction read() { plugin().flushAll(); }\n",
  ],
])("finds a call through an embedded or a computed type in %s", async (file, code) => {
  const { ask } = await startService();
  expect((await ask(project({ [file]: code }), "flushAll", impact)).symbols[0]).toMatch(/read$/);
});

it("follows a changed signature to an interface that embeds it, and to a twin for another system", async () => {
  const { ask } = await startService();
  const code =
    "package a\ntype Small interface { Use() }\ntype Big interface { Small }\nfunc New() Big { return nil }\n";
  const twin = "package a\nfunc isTerminal() {}\n";
  const shop = project({
    "a.go": code,
    "b.go": "package a\nfunc run() { isTerminal() }\n",
    "t_js.go": twin,
    "t_unix.go": twin,
  });
  shop.write({ "a.go": code.replace("Use()", "Use(n int)"), "t_unix.go": twin.replace("()", "(n int)") });
  expect((await ask(shop, ".", impact)).symbols).toEqual(expect.arrayContaining(["a.New", "a.run"]));
});

it("takes the uncommitted changes, or with a branch all that it changed", async () => {
  const { ask } = await startService();
  const shop = project(SHOP);
  expect((await ask(shop, ".", impact)).notes[0]).toBe("Not committed: 0 files.");
  shop.git("checkout", "-qb", "topic");
  shop.commit("Raise the tax", { "tax.ts": SHOP["tax.ts"].replace("5", "4") });
  shop.write({ "cart.ts": SHOP["cart.ts"].replace("1", "2") });

  const uncommitted = await ask(shop, ".", impact);
  expect(uncommitted.symbols).toEqual(["POST /orders", "adds tax"]);
  expect(uncommitted.notes[0]).toBe("Not committed: 1 file, in total.");
  const ofBranch = await ask(shop, ".", { ...impact, branch: "topic" });
  expect(ofBranch.symbols).toEqual(["total", "POST /orders", "adds tax"]);
  expect(ofBranch.notes[0]).toBe("Changed since main: 1 file, in tax.");
  expect((await ask(shop, "what does this branch affect?")).notes[0]).toContain("Changed since main: 2 files");
});

it.each([
  ["a function", { "tax.ts": "export function levy() {}\n" }],
  ["its whole file", { "tax.ts": null }],
])("finds what still uses %s that was removed", async (_, edit) => {
  const { ask } = await startService();
  const shop = project(SHOP);
  shop.write(edit);
  expect(waysOf(await ask(shop, ".", impact))[0]).toBe("total: calls tax (removed)");
});

const BARREL = {
  "tax.ts": SHOP["tax.ts"],
  "index.ts": 'export { tax as levy } from "./tax";\nexport { unused } from "./tax";\n',
  "cart.ts": 'import { levy } from "./index";\nexport function total() {\n  return levy(1);\n}\n',
};

it.each([
  ["no longer passes a name on", { "index.ts": 'export { unused } from "./tax";\n' }, "."],
  ["is deleted", { "index.ts": null }, "."],
  ["is the subject", {}, "index.ts"],
])("finds the users of an index that %s", async (_, edit, subject) => {
  const { ask } = await startService();
  const shop = project(BARREL);
  shop.write(edit);
  expect(waysOf(await ask(shop, subject, impact))).toEqual(["total: calls levy from index.ts"]);
});

it("takes a function whose import now means another as changed", async () => {
  const { ask } = await startService();
  const shop = project(SHOP);
  shop.write({ "cart.ts": SHOP["cart.ts"].replace("{ tax }", "{ unused as tax }") });
  expect((await ask(shop, ".", impact)).symbols).toEqual(["POST /orders", "adds tax"]);
});

it("does not take a module's other member for its default export", async () => {
  const { ask } = await startService();
  const shop = project({
    "util.js": "export default function parse() {}\nexport function compare() {}\n",
    "app.js": 'import * as util from "./util.js";\nfunction sorted(all) {\n  return all.sort(util.compare);\n}\n',
  });
  expect((await ask(shop, "parse", impact)).symbols).not.toContain("sorted");
});

it("follows the uses of a name that is defined elsewhere", async () => {
  const { ask } = await startService();
  const reply = await ask(project({ "a.py": "def pay():\n    old_charge()\n" }), "old_charge", impact);
  expect(waysOf(reply)).toEqual(["pay: calls old_charge (name match only)"]);
});

it("is not complete where a change lies in no code, or where unparsed code has a name on the way", async () => {
  const { ask } = await startService();
  const shop = project({
    ...SHOP,
    "rates.yml": "rate: 5\n",
    "b.py": "def grand_total():\n    inner()\n\ndef inner():\n    pass\n",
  });
  shop.write({ "rates.yml": "rate: 4\n", "page.jinja": "{{ grand_total() }}\n", "README.md": "Words\n" });
  const changes = await ask(shop, ".", impact);
  expect(changes.complete).toBe(false);
  expect(changes.notes[0]).toBe("Changed, but what depends on it is unknown: rates.yml, page.jinja.");
  const named = await ask(shop, "inner", impact);
  expect(named.complete).toBe(false);
  expect(named.notes[0]).toContain("Code that is not parsed has grand_total (page.jinja)");
});

it("names the cause where there are no changes to go by", async () => {
  const { ask } = await startService();
  await expect(ask(project(SHOP, { git: false }), ".", impact)).rejects.toThrow("not a git repository");
});

it("follows a long chain to its end, and shortens only the way", async () => {
  const { ask } = await startService();
  const chain = Array.from({ length: 30 }, (_, at) => `def f${at + 1}():\n    f${at}()\n`);
  const reply = await allPages(ask, project({ "a.py": `def f0():\n    pass\n${chain.join("")}` }), "f0", impact);
  expect(reply.complete).toBe(true);
  expect(waysOf(reply).at(-1)).toBe(
    "f30: calls f29 → calls f28 → calls f27 → calls f26 → 23 more hops → calls f2 → calls f1 → calls f0",
  );
});

it("sums up thousands of users by folder, says where it stopped, and goes on for a later page", async () => {
  const { ask } = await startService();
  const users = (folder) =>
    Array.from({ length: MAX_IMPACT / 10 }, (_, at) => `def ${folder}_${at}():\n    log()\n`).join("");
  const folders = Array.from({ length: 11 }, (_, at) => `part${at}`);
  const shop = project({
    "base.py": "def log():\n    pass\n",
    ...Object.fromEntries(folders.map((folder) => [`${folder}/a.py`, `from base import log\n${users(folder)}`])),
    "top.py": "from part0.a import part0_0\ndef run():\n    part0_0()\n",
  });
  const first = await ask(shop, "log", impact);
  expect(first).toMatchObject({ total: 1100, complete: false, nextOffset: 10 });
  expect(first.notes.join("\n")).toMatch(/stopped after 1 hop.*By folder: part0 100, .* and 300 in 3 other folders/s);
  const last = await ask(shop, "log", { ...impact, offset: 1095 });
  expect(last).toMatchObject({ total: 1101, complete: true });
  expect(last.symbols.at(-1)).toBe("run");
});

it("finds each function that leads to the subject once, at its distance, whatever the cycles", async () => {
  const { ask } = await startService();
  const shop = project({});
  const callsOfEach = fc.array(fc.uniqueArray(fc.nat(7), { maxLength: 3 }), { minLength: 8, maxLength: 8 });
  const check = async (calls) => {
    const code = calls.map((callees, at) => `function f${at}() { ${callees.map((to) => `f${to}();`).join(" ")} }\n`);
    shop.write({ "a.js": code.join("") });
    const distances = new Map([[0, 0]]);
    for (const [known, hops] of distances) {
      for (const [at, callees] of calls.entries())
        if (callees.includes(known) && !distances.has(at)) distances.set(at, hops + 1);
    }
    const { results } = await ask(shop, "f0", impact);
    const found = results.map(({ symbol, related }) => `${symbol} ${related[0].split("→").length}`);
    expect(found.sort()).toEqual(
      [...distances]
        .slice(1)
        .map(([at, hops]) => `f${at} ${hops}`)
        .sort(),
    );

    const { notes } = await ask(shop, "f7, f0", { intent: "trace" });
    expect(notes[0]).toMatch(distances.has(7) ? new RegExp(`^${distances.get(7)} hops?: f7 `) : /^No path/);
  };
  await fc.assert(fc.asyncProperty(callsOfEach, check), { seed: 14, numRuns: 25 });
});
