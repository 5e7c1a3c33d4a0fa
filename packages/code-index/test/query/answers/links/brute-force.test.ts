import fc from "fast-check";
import { expect, it } from "vitest";
import { referencesOf } from "../../../../src/languages/facts.ts";
import { languageOf, parseFile } from "../../../../src/languages/parse.ts";
import { allPages } from "../../../support/pages.ts";
import { project } from "../../../support/project.ts";
import { describeOnBothStores } from "../../../support/stores.ts";

const SIZE = 1200;
const pathOf = (at) => `part${at % 7}/m${at}.py`;
const moduleOf = (at) => `part${at % 7}.m${at}`;

/** Every module calls the first one's function and two others, and defines a `setup` of its own. */
function randomModules(count) {
  const picks = fc.sample(fc.uniqueArray(fc.integer({ min: 1, max: 40 }), { minLength: 2, maxLength: 2 }), count);
  const entries = picks.map((picked, at) => {
    const called = [0, ...picked].filter((other) => other !== at);
    const imports = called.map((other) => `from ${moduleOf(other)} import work${other}\n`).join("");
    const calls = called.map((other) => `    work${other}()\n`).join("");
    return [pathOf(at), `${imports}\ndef work${at}():\n${calls}\ndef setup():\n    pass\n`];
  });
  return Object.fromEntries(entries);
}

/** Reads every file's facts, with no index. */
async function readAll(files) {
  const definitions = [];
  const calls = [];
  for (const [file, text] of Object.entries(files)) {
    const facts = await parseFile(languageOf(file), text);
    const [symbols, references] = [facts.symbols, referencesOf(facts)];
    definitions.push(...symbols.map(({ name }) => ({ file, name })));
    calls.push(...references.filter(({ kind }) => kind === "call").map(({ name }) => ({ file, name })));
  }
  const filesWith = (list, name) => list.filter((one) => one.name === name).map(({ file }) => file);
  return {
    definition: (name) => filesWith(definitions, name),
    callers: (name) => filesWith(calls, name),
    callees: (name) =>
      calls
        .filter(({ file }) => filesWith(definitions, name).includes(file))
        .flatMap((call) => filesWith(definitions, call.name)),
  };
}

describeOnBothStores("beside a reading of every file", (start) => {
  it("gives the same definitions, callers and callees, on a branch and in an edited working tree", async () => {
    const { ask } = await start();
    const committed = randomModules(SIZE);
    const shop = project(committed);
    const edited = randomModules(50);
    shop.write({ ...Object.fromEntries(Object.keys(committed).map((file) => [file, null])), ...edited });
    const states = { main: await readAll(committed), disk: await readAll(edited) };

    const check = async (state, intent, name, path) => {
      const reply = await allPages(ask, shop, name, { intent, path, branch: state === "main" ? state : undefined });
      const expected = states[state][intent](name).filter((file) => file.startsWith(path ?? ""));
      expect(reply.results.map(({ file }) => file).sort()).toEqual(expected.sort());
      expect(reply.complete).toBe(true);
      return expected.length;
    };
    expect(await check("main", "callers", "work0")).toBe(SIZE - 1);
    expect(await check("main", "definition", "setup")).toBe(SIZE);
    expect(await check("disk", "callers", "work0")).toBe(49);
    const property = fc.asyncProperty(
      fc.constantFrom("main", "disk"),
      fc.constantFrom("definition", "callers", "callees"),
      fc.integer({ min: 0, max: 45 }).map((at) => `work${at}`),
      fc.constantFrom(undefined, "part0", "part3/"),
      async (...question) => void (await check(...question)),
    );
    await fc.assert(property, { numRuns: 40 });
  });
});
