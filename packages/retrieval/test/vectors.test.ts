import { expect, test } from "vitest";
import { fromBlob, toBlob } from "../src/vectors.ts";

test("a blob gives its vector back from any alignment", () => {
  const part = Float32Array.of(1, 2.5, -3).subarray(1);
  expect(fromBlob(toBlob(part))).toEqual(part);
  expect(fromBlob(Buffer.concat([Buffer.of(0), toBlob(part)]).subarray(1))).toEqual(part);
});
