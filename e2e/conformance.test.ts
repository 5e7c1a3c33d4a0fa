import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { directUrl, docentUrl, passes, runSuite } from "./support/conformance/run.ts";
import { createSandbox, ROOT } from "./support/sandbox.ts";
import { sandbox } from "./support/test-sandbox.ts";

const SUITE = join(ROOT, "node_modules/@modelcontextprotocol/conformance/dist/index.js");
const run = (box, url) => runSuite(box, SUITE, url, ["--suite", "all"]);
const outcomes = (scenarios) => scenarios.map(({ name, passed, failures }) => ({ name, passed, failures }));

const directBox = createSandbox();
let direct = [];
beforeAll(async () => {
  direct = await run(directBox, await directUrl(directBox));
});
afterAll(() => directBox.close());

test("the suite's server passes nearly every scenario directly, and fails none", () => {
  expect(direct.filter(passes).length).toBeGreaterThanOrEqual(31);
  expect(direct.flatMap(({ failures }) => failures)).toEqual([]);
});

test.each(["stdio", "http"])("what passes directly passes through Docent, with the server on %s", async (behind) => {
  const box = sandbox();
  const through = await run(box, await docentUrl(box, behind));
  expect(outcomes(through.filter(passes))).toEqual(outcomes(direct.filter(passes)));
});
