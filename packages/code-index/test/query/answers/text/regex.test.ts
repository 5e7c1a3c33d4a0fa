import { expect, it } from "vitest";
import { startsOf } from "../../../support/pages.ts";
import { project } from "../../../support/project.ts";
import { startService } from "../../../support/service.ts";

const FILES = {
  "a.ts": "const first = call(1);\nconst second-best = {a};\n\tEND\n",
  "slow.txt": `${"a".repeat(60)}!\n`,
};

it.each([
  ["\\Aconst f", ["a.ts:1"]],
  ["END\\z", ["a.ts:3"]],
  ["(?P<name>first)", ["a.ts:1"]],
  ["[[:space:]]END", ["a.ts:3"]],
  ["(?i)end$", ["a.ts:3"]],
  ["= {a}", ["a.ts:2"]],
  ["d[\\w-]+ \\=", ["a.ts:2"]],
  ["\\bcall\\b", ["a.ts:1"]],
  [`${Array.from({ length: 40 }, (_, at) => `word${at}`).join("|")}|first`, ["a.ts:1"]],
])("reads %s as grep, ripgrep or Python would", async (pattern, expected) => {
  const { ask } = await startService();
  expect(startsOf(await ask(project(FILES), pattern, { intent: "regex" }))).toEqual(expected);
});

it.each([
  ["call(", /not valid.*backslash/s],
  ["\\Qcall\\E", /not valid/],
  ["first.*\\nconst", /one line at a time.*"text"/s],
])("refuses %s, and names the fix", async (pattern, message) => {
  const { ask } = await startService();
  await expect(ask(project(FILES), pattern, { intent: "regex" })).rejects.toThrow(message);
});

it("stops a pattern that backtracks without end, and answers others meanwhile", async () => {
  const { ask } = await startService();
  const shop = project(FILES);
  await ask(shop, "first", { intent: "regex" });
  const order = [];
  const endless = ask(shop, "(a+)+$", { intent: "regex" }).catch((error) => order.push(error.message));
  order.push((await ask(shop, "fir+st", { intent: "regex" })).total);
  await endless;
  expect(order).toEqual([1, expect.stringMatching(/backtracks too much/)]);
  expect((await ask(shop, "sec+ond", { intent: "regex" })).total).toBe(1);
});

it("shows the part of a long line that matches", async () => {
  const { ask } = await startService();
  const shop = project({ "a.min.js": `${"x;".repeat(5000)}needle${";y".repeat(5000)}` });
  expect((await ask(shop, "ne+dle", { intent: "regex" })).results[0].content).toMatch(/^….{150}needle.{1,300}…$/);
});
