import { join } from "node:path";
import { expect, test } from "vitest";
import { isAlive, QUICK, QUICK_TO_JUDGE, tools } from "./support/intrig/project.ts";
import { ROOT } from "./support/sandbox.ts";
import { sandbox } from "./support/test-sandbox.ts";

const specOf = (name, more) => ({
  openapi: "3.0.3",
  paths: { "/things": { get: { operationId: `${name}Things` } } },
  ...more,
});
const LARGE = { "x-padding": "x".repeat(2 ** 20) };

/** One configured project for each key, whose spec has that key's value added to it. */
async function withProjects(specs, { timings = QUICK, env } = {}) {
  const projects = Object.keys(specs).map((name) => ({ name, path: `../${name}` }));
  const box = sandbox({ config: { timings, projects }, env });
  for (const [name, more] of Object.entries(specs)) box.write(`${name}/api.json`, specOf(name, more));
  const api = await tools(box);
  const expectAnswer = async (project) => expect(await api.names("things", { project })).toEqual([`${project}Things`]);
  const row = (name) => box.daemon(`openapi:${name}`);
  return { box, expectAnswer, row, pidOf: async (name) => (await row(name)).pid, ...api };
}

test("projects share one process, and each keeps its own answers, status row, log and restart", async () => {
  const { box, expectAnswer, row, ask } = await withProjects({ a: {}, b: {}, c: {} });
  box.write("b/torn.json", '{"openapi": "3.0.3", "paths": {');
  await Promise.all(["a", "b", "c"].map(expectAnswer));
  const { daemons } = await box.status();
  expect(daemons).toMatchObject(Array(3).fill({ kind: "openapi", state: "healthy", pid: daemons[0].pid }));
  expect((await ask("get_project", { path: "b" })).port).toBe((await row("b")).port);
  expect((await box.cli(["logs", "b"])).stdout).toContain("torn.json");
  expect(await box.cli(["logs", "openapi:a"])).toMatchObject({ code: 0, stdout: "" });

  const before = await row("a");
  expect((await box.cli(["restart", "b"])).code).toBe(0);
  expect(await row("a")).toMatchObject({ pid: before.pid, port: before.port, restarts: 0 });
  expect(await row("b")).toMatchObject({ pid: before.pid, restarts: 1 });
  await expectAnswer("b");
});

test("an idle project is closed while another is in use, and the process ends with the last", async () => {
  const { expectAnswer, row, pidOf } = await withProjects({ a: {}, b: {} }, { timings: { ...QUICK, idleMs: 3000 } });
  await Promise.all(["a", "b"].map(expectAnswer));
  const { pid, port } = await row("a");
  await expect.poll(() => expectAnswer("b").then(() => row("a"))).toMatchObject({ state: "stopped" });
  await expect(fetch(`http://127.0.0.1:${port}`)).rejects.toThrow();
  const last = await pidOf("b");
  await expect.poll(() => [pid, last].some(isAlive)).toBe(false);
  await expectAnswer("a");
});

test("a project over 1 MB never shares a process, whether it comes first, later or grows", async () => {
  const specs = { first: LARGE, a: {}, b: {}, grows: {}, later: LARGE };
  const { box, expectAnswer, pidOf } = await withProjects(specs, { timings: { ...QUICK, retries: 0 } });
  for (const name of Object.keys(specs)) await expectAnswer(name);
  const shared = await pidOf("a");
  expect(await pidOf("grows")).toBe(shared);
  box.write("grows/api.json", specOf("grows", LARGE));
  await expectAnswer("grows");

  const pids = await Promise.all(Object.keys(specs).map(pidOf));
  expect(pids.filter((pid) => pid === shared)).toHaveLength(2);
  expect(new Set(pids).size).toBe(4);
  expect((await box.status()).daemons.map(({ restarts }) => restarts)).toEqual([0, 0, 0, 0, 0]);
});

test.each(["crash", "hang"])("a spec that makes the process %s costs no other project its answer", async (fault) => {
  const env = { NODE_OPTIONS: `--require ${join(ROOT, "e2e/support/poisoned-specs.cjs")}` };
  const specs = { a: {}, b: {}, bad: { [`x-poison-${fault}`]: true } };
  const { client, expectAnswer, pidOf, row } = await withProjects(specs, { timings: QUICK_TO_JUDGE, env });
  await Promise.all(["a", "b"].map(expectAnswer));
  const first = await pidOf("a");
  client.callTool({ name: "search", arguments: { project: "bad", query: "things" } }).catch(() => {});
  await expect.poll(() => expectAnswer("a").then(() => isAlive(first))).toBe(false);

  await expect.poll(async () => (await row("bad")).restarts).toBeGreaterThan(fault === "crash" ? 1 : 0);
  await Promise.all(["a", "b"].map(expectAnswer));
  expect(await row("b")).toMatchObject({ state: "healthy", restarts: 1 });
});

test("doctor names a spec that cannot be read: a fault where it is the only one, and else a warning", async () => {
  const { box } = await withProjects({ fine: {}, partly: {}, torn: {} });
  box.write("partly/torn.json", '{"openapi": "3.0.3", "paths": {');
  box.write("torn/api.json", '{"openapi": "3.0.3", "paths": {');
  const { code, stdout } = await box.cli(["doctor", "--json"]);
  expect(code).toBe(1);
  expect(JSON.parse(stdout).checks.filter(({ name }) => name.startsWith("project "))).toMatchObject([
    { name: "project fine", status: "ok" },
    { name: "project partly", status: "warning", detail: expect.stringContaining("torn.json line 1") },
    { name: "project torn", status: "fault", detail: expect.stringContaining("api.json line 1") },
  ]);
});

test("inspecting a folder reads its specs and leaves no project or daemon behind", async () => {
  const { box, ask } = await withProjects({});
  box.write("new/api.json", specOf("new"));
  const { body } = await box.http("POST", "/actions/api/inspect", {
    arguments: { name: "new", path: join(box.root, "new") },
  });
  expect(body.result.structuredContent.sources).toMatchObject([{ id: "api", endpoints: 1 }]);
  expect((await ask("list_projects", {})).projects).toEqual([]);
  expect((await box.status()).daemons).toEqual([]);
});
