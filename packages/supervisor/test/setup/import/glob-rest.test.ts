import fc from "fast-check";
import { expect, test } from "vitest";
import { globMatcher } from "../../../src/globs.ts";
import { globsAfter } from "../../../src/setup/import/glob-rest.ts";

const text = (letters, minLength = 0) => fc.string({ unit: fc.constantFrom(...letters), minLength, maxLength: 6 });

test("the rest of a glob matches a tool exactly when the glob matches its whole name", () => {
  fc.assert(
    fc.property(text("a_**"), text("a_"), text("a_", 1), (glob, start, tool) => {
      expect(globMatcher(globsAfter(glob, start))(tool)).toBe(globMatcher([glob])(start + tool));
    }),
    { numRuns: 2000 },
  );
});
