import { join } from "node:path";
import { expect, test } from "vitest";
import { HIVE, serverWith, specWith, writeProject } from "./support/full-stack.ts";
import { ROOT } from "./support/sandbox.ts";
import { sandbox } from "./support/test-sandbox.ts";

const LOST_CALL = 'export const lost = () => fetch("/api/wasps");\n';

function hive(files) {
  const box = sandbox();
  const project = writeProject(box, "hive", { ...HIVE, ...files });
  return { box, project, check: (...flags) => box.cli(["check", project, ...flags]) };
}

test("the example shop's spec, server and front end agree", async () => {
  expect(await sandbox().cli(["check", join(ROOT, "examples/shop")])).toMatchObject({
    code: 0,
    stdout: "shop (10 operations in its specs): 0 disagreements, 0 unresolved.\n",
  });
});

test("each kind of disagreement is listed, and the exit code is 1", async () => {
  const { check } = hive({
    "openapi.json": specWith({ "/queens": { get: {} } }),
    "server.js": serverWith('router.get("/honey", feedBee);'),
    "lost.js": LOST_CALL,
  });
  expect(await check()).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(
      /serves:\n +GET \/queens.*has:\n +GET \/api\/honey.*answers:\n +GET \/api\/wasps +lost\.js:1/s,
    ),
  });
  const { code, stdout } = await check("--json");
  expect({ code, ...JSON.parse(stdout) }).toMatchObject({
    code: 1,
    ok: false,
    unserved: [{ path: "/queens" }],
    unspecified: [{ path: "/api/honey", file: "server.js" }],
    unanswered: [{ path: "/api/wasps", file: "lost.js" }],
  });
});

test("without a spec, calls are held against routes, and what is unresolved does not fail the check", async () => {
  const { box, check } = hive({ "server.js": serverWith("router.get(process.env.HOOK, feedBee);") });
  expect(await check()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Unresolved.*server\.js.*hive \(no spec\): 0 disagreements, 1 unresolved/s),
  });
  box.write("hive/server.js", serverWith());
  box.write("hive/lost.js", LOST_CALL);
  expect((await check()).code).toBe(1);
});

test("a check that cannot be made exits with 2, and says why", async () => {
  const { box, check } = hive({ "openapi.json": specWith() });
  const failure = (cause) => ({ code: 2, stderr: expect.stringMatching(cause) });
  expect((await check()).code).toBe(0);
  box.write("hive/openapi.json", '{"openapi": "3.0.3", "paths": {');
  expect(await check()).toMatchObject(failure(/^SPEC_INVALID: .*openapi\.json/));
  expect(await box.cli(["check", "nowhere"])).toMatchObject(failure(/^PROJECT_NOT_FOUND/));
  expect(await box.cli(["check", box.write("loose/api.json", specWith())])).toMatchObject(failure(/no code to check/));
});

test("`add` reports the routes of a folder without a spec, whose name is then a project", async () => {
  const { box, project } = hive();
  expect(await box.cli(["add", project, "--name", "bees"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Read 1 route from its code"),
  });
  expect((await box.cli(["search", "bees", "feed"])).stdout).toContain("POST /api/bees/{id}/feed");
});
