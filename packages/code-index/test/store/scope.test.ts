import fc from "fast-check";
import { expect, it } from "vitest";
import { Scope } from "../../src/store/scope.ts";

const ids = fc.array(fc.nat(40), { maxLength: 30 });
const ALL = Array.from({ length: 42 }, (_, id) => id);

it("behaves as a set of ids", () => {
  const property = fc.property(ids, ids, (some, others) => {
    const [a, b] = [Scope.of(some), Scope.of(others)];
    const cases = [
      [a, (id) => some.includes(id)],
      [a.plus(b), (id) => some.includes(id) || others.includes(id)],
      [a.minus(b), (id) => some.includes(id) && !others.includes(id)],
      [a.part({ first: 10, last: 20 }, -10), (id) => id <= 10 && some.includes(id + 10)],
    ];
    for (const [scope, holds] of cases) {
      const expected = ALL.filter(holds);
      expect(scope.ids()).toEqual(expected);
      expect(scope.size).toBe(expected.length);
      expect(ALL.filter((id) => scope.has(id))).toEqual(expected);
    }
  });
  fc.assert(property, { numRuns: 300 });
});
