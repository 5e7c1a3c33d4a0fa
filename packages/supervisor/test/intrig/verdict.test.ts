import { expect, test } from "vitest";
import { verdictOn } from "../../src/intrig/verdict.ts";

const UNCLEAR = ["empty list", "server error", "silence"];

test.each([
  ["holds the port", true, ["sources", ...UNCLEAR], "proven"],
  ["holds the port", false, ["sources"], "proven"],
  ["does not", true, ["sources"], "proven"],
  ["unknown", true, ["sources", ...UNCLEAR], "likely"],
  ["unknown", false, ["sources"], "likely"],
  ["holds the port", true, ["something else"], "stranger"],
  ["holds the port", false, [...UNCLEAR, "something else"], "stranger"],
  ["does not", true, [...UNCLEAR, "something else"], "stranger"],
  ["does not", false, [...UNCLEAR, "something else"], "stranger"],
  ["unknown", true, ["something else"], "stranger"],
  ["unknown", false, [...UNCLEAR, "something else"], "stranger"],
])("entry's pid: %s; in the project: %s; a process that answers %j is %s", (entryPid, inProject, answers, verdict) => {
  for (const answer of answers) expect(verdictOn({ entryPid, inProject, answer }), answer).toBe(verdict);
});
