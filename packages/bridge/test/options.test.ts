import { expect, test } from "vitest";
import { parseOptions } from "../src/options.ts";

test.each([
  [[], { compact: false }],
  [["--compact"], { compact: true }],
  [["--client", "cursor", "--tools", "a"], { client: "cursor", compact: false, tools: ["a"] }],
  [["--tools", "a,b c"], { compact: false, tools: ["a", "b", "c"] }],
  [["--tools=a", "b", "--compact", "--tools", "c*"], { compact: true, tools: ["a", "b", "c*"] }],
])("%j is read", (args, options) => {
  expect(parseOptions(args)).toEqual(options);
});

test.each([
  [["--tool", "a"], "--tool"],
  [["--tools", "a", "--compact", "b"], "unknown option b"],
  [["--tools"], "--tools"],
  [["--tools", ","], "at least one glob"],
])("%j is refused", (args, cause) => {
  expect(() => parseOptions(args)).toThrow(cause);
});
