import { execFile, execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/sandbox.ts";
import { sandbox } from "./support/test-sandbox.ts";

const SUITE = join(ROOT, "node_modules/@modelcontextprotocol/conformance/dist/index.js");
/** Left to itself, the suite would listen on every interface. */
const ON_LOOPBACK = ["--require", join(ROOT, "e2e/support/loopback-only.cjs")];
const CLIENT = "node --import tsx e2e/support/conformance/auth-client.ts";

const SCENARIOS = execFileSync(process.execPath, [SUITE, "list", "--client"], { encoding: "utf8" }).match(/auth\/\S+/g);

/** What the user is told in the end, where the scenario is one that a client must refuse. */
const REFUSALS = {
  "auth/resource-mismatch": /LOGIN_FAILED: .*does not match/,
  "auth/scope-retry-limit": /scopes \(mcp:admin\) are too few/,
};

test("the suite has its authorisation scenarios", () => {
  expect(SCENARIOS).toHaveLength(19);
});

test.each(SCENARIOS)("%s passes", async (scenario) => {
  const box = sandbox();
  const output = join(box.root, "results");
  const args = ["client", "--command", CLIENT, "--scenario", scenario, "--timeout", "100000", "--output-dir", output];
  await new Promise((resolve) =>
    execFile(process.execPath, [...ON_LOOPBACK, SUITE, ...args], { cwd: ROOT, env: box.env }, resolve),
  );
  const checksFile = readdirSync(output, { recursive: true }).find((file) => file.endsWith("checks.json"));
  const read = (name) => readFileSync(join(output, dirname(checksFile), name), "utf8");
  const checks = JSON.parse(read("checks.json"));

  expect(read("stdout.txt") + read("stderr.txt")).toMatch(REFUSALS[scenario] ?? /^test\n$/);
  expect(checks.filter(({ status }) => status === "FAILURE" || status === "WARNING")).toEqual([]);
  expect(checks.filter(({ status }) => status === "SUCCESS").length).toBeGreaterThan(0);
});
