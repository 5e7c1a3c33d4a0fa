import fc from "fast-check";
import { expect, test } from "vitest";
import { fromBlob, toBlob, topK } from "../src/vectors.ts";

const vector = fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 6, maxLength: 6 });

test("the scan agrees with sorting every accepted row", () => {
  fc.assert(
    fc.property(vector, fc.array(vector, { size: "medium" }), fc.nat(10), (query, rows, k) => {
      const sorted = rows
        .map((row, index) => ({ index, score: row.reduce((sum, value, i) => sum + value * query[i], 0) }))
        .filter(({ index }) => index % 3 > 0)
        .sort((a, b) => b.score - a.score);
      const found = topK(Float32Array.from(query), Float32Array.from(rows.flat()), k, (index) => index % 3 > 0);
      expect(found).toEqual(sorted.slice(0, k));
    }),
  );
});

test("a blob gives its vector back from any alignment", () => {
  const part = Float32Array.of(1, 2.5, -3).subarray(1);
  expect(fromBlob(toBlob(part))).toEqual(part);
  expect(fromBlob(Buffer.concat([Buffer.of(0), toBlob(part)]).subarray(1))).toEqual(part);
});
