import { expect, it } from "vitest";
import { MAX_PATHS } from "../../../../src/query/answers/reach/trace.ts";
import { MAX_TRACED } from "../../../../src/query/answers/reach/walk-down.ts";
import { project } from "../../../support/project.ts";
import { startService } from "../../../support/service.ts";

const trace = { intent: "trace" };
const SHOP = {
  "Store.java": "interface Store {\n  void save();\n}\n",
  "Disk.java":
    "class Disk implements Store {\n  public void save() {\n    write();\n  }\n  void write() {\n    Files.writeString();\n  }\n}\n",
  "Till.java": "class Till {\n  void pay(Store store) {\n    store.save();\n  }\n  void open() {}\n}\n",
};

it("gives the path through an interface, a result for each symbol on it", async () => {
  const { ask } = await startService();
  const reply = await ask(project(SHOP), "how does Till.pay reach Disk.write?");
  expect(reply).toMatchObject({
    intent: "trace",
    complete: true,
    notes: ["3 hops: Till.pay → Store.save → Disk.save → Disk.write"],
  });
  expect(reply.symbols).toEqual(["Till.pay", "Store.save", "Disk.save", "Disk.write"]);
  expect(reply.results[0]).toMatchObject({
    content: "3: store.save();",
    related: ["calls Store.save"],
    certainty: "resolved",
  });
});

it("says where the trail ends if there is no path, or no such symbol", async () => {
  const { ask } = await startService();
  const shop = project(SHOP);
  const reply = await ask(shop, "pay, open", trace);
  expect(reply.notes[0]).toBe("No path of calls was found from pay to open.");
  expect(reply.results.map(({ related }) => related)).toEqual([
    ["Till.pay → Store.save → Disk.save → Disk.write", "calls what this repository does not define: writeString"],
  ]);
  const unknown = await ask(shop, "trace pay to the database");
  expect(unknown).toMatchObject({ intent: "trace", symbols: ["Disk.write"] });
  expect(unknown.notes[0]).toBe("No symbol is named database.");
});

it("enters a class by its constructor alone", async () => {
  const { ask } = await startService();
  const shop = project({
    "a.py":
      "def load(): pass\ndef drop(): pass\nclass Cart:\n    def __init__(self):\n        load()\n    def clear(self):\n        drop()\ndef start():\n    Cart()\n",
  });
  expect((await ask(shop, "start, load", trace)).symbols).toEqual(["start", "Cart.__init__", "load"]);
  expect((await ask(shop, "start, drop", trace)).notes.join()).toContain("No path of calls");
});

it("follows a function that is handed on", async () => {
  const { ask } = await startService();
  const shop = project({ "a.js": "function round() {}\nfunction total(sums) {\n  return sums.map(round);\n}\n" });
  expect((await ask(shop, "total, round", trace)).results[0].related).toEqual(["uses round"]);
});

it("follows a method through the field that it is put into", async () => {
  const { ask } = await startService();
  const code =
    "class Mux:\n    def __init__(self):\n        self.handler = wrap(self.route_it)\n    def serve(self):\n        self.handler()\n    def route_it(self): pass\n";
  const reply = await ask(project({ "a.py": code }), "serve, route_it", trace);
  expect(reply.symbols).toEqual(["Mux.serve", "Mux.handler", "Mux.route_it"]);
});

it("ends at a function that the repository does not define", async () => {
  const { ask } = await startService();
  const { notes } = await ask(project(SHOP), "pay, Files.writeString", trace);
  expect(notes.at(-1)).toBe("3 hops: Till.pay → Disk.save → Disk.write → Files.writeString (name match only)");
});

it("shows a few of many equal paths, and says that there are more", async () => {
  const { ask } = await startService();
  const ways = Array.from({ length: MAX_PATHS + 1 }, (_, at) => `way${at}`);
  const code = `function end() {}\n${ways.map((way) => `function ${way}() { end(); }\n`).join("")}`;
  const shop = project({ "a.js": `${code}function start() { ${ways.join("(); ")}(); }\n` });
  const { notes } = await ask(shop, "start, end", trace);
  expect(notes.filter((note) => note.startsWith("2 hops"))).toHaveLength(MAX_PATHS);
  expect(notes).toContain(`More than ${MAX_PATHS} paths are as short. A qualified name narrows them.`);
});

it("says so where the trail is too wide to follow", async () => {
  const { ask } = await startService();
  const names = Array.from({ length: MAX_TRACED }, (_, at) => `f${at}`);
  const code = `${names.map((name) => `function ${name}() {}\n`).join("")}function start() {\n${names.join("();\n")}();\n}\n`;
  const reply = await ask(project({ "a.js": `${code}function end() {}\n` }), "start, end", trace);
  expect(reply.complete).toBe(false);
  expect(reply.notes[0]).toContain(`through its first ${MAX_TRACED} symbols`);
});

it.each(["pay", "a, b, c"])("asks for two names in place of %j", async (query) => {
  const { ask } = await startService();
  await expect(ask(project(SHOP), query, trace)).rejects.toThrow('Give them as "from, to"');
});
