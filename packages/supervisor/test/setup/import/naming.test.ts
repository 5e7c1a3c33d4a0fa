import fc from "fast-check";
import { expect, test } from "vitest";
import { nameServers } from "../../../src/setup/import/naming.ts";

const npx = (...args) => ({ command: "npx", args });

test.each([
  [npx("-y", "memory"), { ...npx("memory@latest"), env: {}, type: "stdio" }, "s"],
  [{ url: "https://a/mcp", type: "http" }, { url: "https://a/mcp" }, "s"],
  [npx("memory@1"), npx("memory@2"), "s-2"],
  [npx("git", "-y"), npx("git"), "s-2"],
  [npx("docs", "react@latest"), npx("docs", "react"), "s-2"],
  [{ ...npx("notes"), env: { KEY: "a" } }, { ...npx("notes"), env: { KEY: "b" } }, "s-2"],
  [{ ...npx("notes"), disabled: true }, npx("notes"), "s-2"],
  [npx("notes"), { ...npx("notes"), shared: false }, "s-2"],
])("beside %j, %j is called %s", (configured, entry, as) => {
  expect(nameServers([{ name: "s", entry }], { s: configured }, [])[0].as).toBe(as);
});

test("every server gets a name that runs the same program, and a window's servers all get different names", () => {
  const name = fc.constantFrom("a", "b", "a-2", "a-p", "constructor");
  const entry = fc.record({ command: fc.constantFrom("x", "y"), shared: fc.boolean() });
  const server = fc.record({ name, entry, project: fc.constantFrom(undefined, "/p", "/q/p") });
  const arriving = fc.uniqueArray(server, { selector: ({ name, project }) => `${name} ${project}` });
  fc.assert(
    fc.property(arriving, fc.dictionary(name, entry), (servers, configured) => {
      const named = nameServers(servers, configured, []);
      const added = named.filter(({ joins }) => !joins).map(({ as, entry }) => [as, entry]);
      const all = new Map([...Object.entries(configured), ...added]);
      expect(all.size).toBe(Object.keys(configured).length + added.length);
      for (const { as, entry } of named) expect(all.get(as).command).toBe(entry.command);
      const inOneWindow = named.filter(({ project }) => project !== "/q/p").map(({ as }) => as);
      expect(new Set(inOneWindow).size).toBe(inOneWindow.length);
    }),
    { numRuns: 300 },
  );
});
