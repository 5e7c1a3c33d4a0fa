import fc from "fast-check";
import { expect, test } from "vitest";
import { listedName } from "../../src/catalog/names.ts";
import { globMatcher } from "../../src/globs.ts";

test("any names are listed in a form that clients take, without collisions and the same way each time", () => {
  const name = fc.oneof(
    fc.string({ unit: "grapheme", maxLength: 80 }),
    fc.string({ unit: fc.constantFrom("a", ".", "_"), maxLength: 3 }),
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(name, name)), (pairs) => {
      const list = () => {
        const taken = [];
        for (const [server, tool] of pairs)
          taken.push(listedName(server, `${server}__`, tool, (each) => taken.includes(each)));
        return taken;
      };
      const names = list();
      for (const each of names) expect(each).toMatch(/^[\w-]{1,51}$/);
      expect(new Set(names).size).toBe(pairs.length);
      expect(list()).toEqual(names);
    }),
  );
});

test("a changed name does not depend on what else is listed", () => {
  expect(listedName("s", "s__", "a.b", (name) => name === "s__a_b")).toBe(listedName("s", "s__", "a.b", () => false));
});

test.each([
  [["legacy__code_*"], "legacy__code_stats", true],
  [["code_*"], "legacy__code_stats", false],
  [["a?c"], "abc", true],
  [["a.c", "(x"], "abc", false],
  [[], "", false],
])("%j against %s is %s", (globs, name, matches) => {
  expect(globMatcher(globs)(name)).toBe(matches);
});
