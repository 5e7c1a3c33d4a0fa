import { readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { intrigProject, isAlive, QUICK, tools } from "./support/intrig/project.ts";
import { nurserySpec } from "./support/intrig/spec.mjs";
import { sandbox } from "./support/test-sandbox.ts";

const quickSandbox = (config) => sandbox({ config: { timings: QUICK, ...config } });

function specProject(box, folder) {
  box.write(join(folder, "package.json"), {});
  box.write(join(folder, "src/deep/notes.txt"), "");
  box.write(join(folder, "api/contract.json"), nurserySpec());
  return join(box.root, folder);
}

test.each(["old", "new"])("naming a folder, a subfolder or a spec file is enough for an %s client", async (era) => {
  const box = quickSandbox();
  const path = specProject(box, "nursery");
  const loose = box.write("loose/garden.json", nurserySpec());
  const { ask, names, listed } = await tools(box, { era });
  expect(await ask("get_project", { path: join(path, "src/deep") })).toMatchObject({ projectName: "nursery", path });
  for (const project of [path, join(path, "package.json"), join(path, "src/deep/notes.txt"), loose, "garden"])
    expect((await names("sow a plant", { project }))[0]).toBe("sowPlant");

  await box.cli(["restart"]);
  expect((await listed()).map(({ projectName }) => projectName)).toEqual(["nursery", "garden"]);
  const { documentation } = await ask("get_documentation", { project: "nursery", type: "endpoint", id: "getPlant" });
  expect(documentation).toMatch(/The tag on its pot/);
  rmSync(loose);
  expect(await listed()).toHaveLength(1);
});

test("paths resolve through symlinks, `~` and the bridge's folder, to the deepest project", async () => {
  const box = quickSandbox();
  const outer = intrigProject(box, { folder: "user/work", name: "outer" });
  const inner = intrigProject(box, { folder: "user/work/apps/inner", name: "inner" });
  const twin = intrigProject(box, { folder: "user/work/apps/inner-two", name: "twin" });
  symlinkSync(inner.path, join(box.root, "link"));
  outer.register();
  twin.register();
  inner.register({ path: join(box.root, "link") });
  const { ask } = await tools(box, { cwd: join(outer.path, "apps") });
  const expected = {
    "~/work": "outer",
    ".": "outer",
    "./inner/": "inner",
    "inner/node_modules": "inner",
    "../apps/inner-two": "twin",
    "~/work/apps/inner/not/yet/made.ts": "inner",
    [join(box.root, "link/node_modules/.bin")]: "inner",
  };
  for (const [path, name] of Object.entries(expected))
    expect((await ask("get_project", { path })).projectName, path).toBe(name);
});

test("a shared name is an error that lists both, and an unknown one lists what exists", async () => {
  const box = quickSandbox();
  const [first, second] = ["a", "b"].map((folder) => intrigProject(box, { folder }));
  for (const project of [first, second]) project.register();
  const { refusal, names } = await tools(box, { cwd: first.path });
  const shared = await refusal("search", { project: "nursery", query: "sow" });
  const unknown = await refusal("search", { project: "orchard", query: "sow" });
  expect([shared, unknown]).toEqual([
    expect.stringMatching(/^INVALID_INPUT/),
    expect.stringMatching(/^PROJECT_NOT_FOUND/),
  ]);
  for (const text of [shared, unknown]) for (const { path } of [first, second]) expect(text).toContain(path);
  expect(await names("sow", { project: second.path })).toEqual(["sowPlant"]);
  expect(first.everStarted()).toEqual([]);
});

test.each(["configured", "registered"])("a %s name outranks a second checkout, also after a restart", async (kind) => {
  const box = quickSandbox(kind === "configured" ? { projects: [{ name: "shop", path: "../main/shop" }] } : {});
  const second = specProject(box, "worktree/shop");
  const main = specProject(box, "main/shop");
  if (kind === "registered") intrigProject(box, { folder: "main/shop", name: "shop" }).register();
  const { ask } = await tools(box);
  for (const _ of ["before", "after"]) {
    expect((await ask("get_project", { path: second })).path).toBe(second);
    const { path, port } = await ask("get_project", { path: "shop" });
    expect(path).toBe(main);
    expect(await box.daemon(kind === "configured" ? "openapi:shop" : "intrig:shop")).toMatchObject({ port });
    await box.cli(["restart"]);
  }
});

test("the name of a repository means its folder to the API tools too", async () => {
  const box = quickSandbox({ repositories: [{ name: "garden", path: "../nursery" }] });
  const path = join(box.root, "nursery");
  box.write("nursery/main.py", "print(1)\n");
  const { ask, refusal } = await tools(box);
  expect(await refusal("get_project", { path: "garden" })).toContain(`No OpenAPI spec was found in ${path}.`);
  box.write("nursery/api.json", nurserySpec());
  expect(await ask("get_project", { path: "garden" })).toMatchObject({ path, sources: [{ id: "api" }] });
});

test("an id such as `..` reaches the daemon as it was typed", async () => {
  const box = quickSandbox();
  const project = specProject(box, "nursery");
  const { refusal } = await tools(box);
  expect(await refusal("get_documentation", { project, type: "schema", id: ".." })).toContain('no schema ".."');
});

test("a project whose folder is gone is an error in every tool and in doctor, until it is back", async () => {
  const projects = [
    { name: "nursery", path: "../nursery" },
    { name: "mixed", path: "../nursery/src", specs: { garden: "../../garden.json" } },
  ];
  const box = quickSandbox({ projects });
  const path = specProject(box, "nursery");
  box.write("garden.json", nurserySpec());
  const { ask, names, refusal } = await tools(box);
  await names("sow");
  renameSync(path, `${path}-moved`);
  for (const project of ["nursery", path]) {
    const calls = { search: { query: "sow" }, get_documentation: { type: "schema", id: "Plant" }, get_project: {} };
    for (const [tool, args] of Object.entries(calls))
      expect(await refusal(tool, { project, path: project, ...args })).toMatch(
        /^PROJECT_NOT_FOUND: .*"nursery" is gone/,
      );
  }
  const mixed = await ask("search", { project: "mixed", query: "sow" });
  expect(mixed).toMatchObject({ results: [{ source: "garden" }], notes: [expect.stringContaining("is gone")] });
  expect(await box.cli(["doctor"])).toMatchObject({ code: 1, stdout: expect.stringContaining(`is gone: ${path}`) });

  renameSync(`${path}-moved`, path);
  expect(await names("sow")).toEqual(["sowPlant"]);
});

test("naming a folder and its openapi.json does not make their name ambiguous", async () => {
  const box = quickSandbox();
  const file = box.write("nursery/openapi.json", nurserySpec());
  const { ask } = await tools(box);
  for (const path of ["./nursery", file]) await ask("get_project", { path });
  expect((await ask("get_project", { path: "nursery" })).path).toBe(join(box.root, "nursery"));
});

test("places without specs are refused alike for concurrent calls, and leave no daemon", async () => {
  const box = quickSandbox();
  box.write("bare/package.json", {});
  box.write("user/openapi.json", nurserySpec());
  const { refusal, listed } = await tools(box);
  const refusals = await Promise.all(Array.from({ length: 10 }, () => refusal("get_project", { path: "./bare" })));
  for (const text of refusals) expect(text).toMatch(/^PROJECT_NOT_FOUND: No OpenAPI spec/);
  for (const path of ["~", "/"])
    expect(await refusal("get_project", { path })).toMatch(/^PROJECT_NOT_FOUND: .*too broad/);
  expect(await listed()).toEqual([]);
  expect(await box.daemon("openapi")).toBeUndefined();
});

test("after kill -9 of the built-in daemon, ten calls get ten answers from one new daemon", async () => {
  const box = quickSandbox();
  const project = specProject(box, "nursery");
  const { names } = await tools(box);
  await names("sow", { project });
  const { pid } = await box.daemon("openapi");
  process.kill(pid, "SIGKILL");
  const answers = await Promise.all(Array.from({ length: 10 }, () => names("sow a plant")));
  expect(answers.map(([first]) => first)).toEqual(Array(10).fill("sowPlant"));
  expect((await box.status()).daemons).toMatchObject([{ state: "healthy", restarts: 1 }]);
  const ledger = JSON.parse(readFileSync(join(box.paths.state, "processes.json"), "utf8"));
  expect(ledger.processes).toHaveLength(1);
});

test("nothing is run from a folder until it is added", async () => {
  const box = quickSandbox();
  const project = intrigProject(box, { synced: true });
  const unsynced = intrigProject(box, { folder: "fresh" });
  const { ask, refusal } = await tools(box);
  const served = await ask("search", { project: project.path, query: "sow a plant" });
  expect(served.results[0].name).toBe("sowPlant");
  expect(served.text).toContain("docent add");
  expect(await refusal("get_project", { path: unsynced.path })).toMatch(/^PROJECT_NOT_FOUND: .*intrig sync/);
  expect([...project.everStarted(), ...unsynced.everStarted()]).toEqual([]);

  expect((await box.cli(["add", project.path])).stdout).toContain("Added the API project nursery");
  expect((await box.cli(["show", "nursery", "sowPlant"])).stdout).toContain("Stateful Hook guide to sowPlant");
  expect(project.daemons()).toHaveLength(1);

  expect((await box.cli(["remove", "nursery"])).code).toBe(0);
  expect((await ask("list_projects")).projects).toEqual([]);
  await expect.poll(project.daemons).toEqual([]);
});

test("`remove` forgets a stale registry entry until it is written again, and refuses the user's running daemon", async () => {
  const box = quickSandbox();
  const project = intrigProject(box);
  project.register();
  const { listed } = await tools(box);
  expect((await box.cli(["remove", "nursery"])).code).toBe(0);
  await box.cli(["restart"]);
  expect(await listed()).toEqual([]);

  const { pid } = await project.start();
  expect(await box.cli(["remove", "nursery"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("intrig daemon down"),
  });
  expect(await listed()).toHaveLength(1);
  expect(isAlive(pid)).toBe(true);
});

test("`add`, `search`, `show` and `remove` work on a folder, a file and a URL", async () => {
  const box = quickSandbox();
  const server = createServer((_, response) => response.end(JSON.stringify(nurserySpec())));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  box.onClose(() => server.close());
  const json = async (...args) => {
    const { code, stdout, stderr } = await box.cli([...args, "--json"]);
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  const configured = () => JSON.parse(readFileSync(box.paths.config, "utf8")).projects.map(({ name }) => name);

  specProject(box, "nursery");
  box.write("loose/garden.json", nurserySpec());
  expect((await json("add", "nursery")).project.sources).toMatchObject([{ endpoints: 5 }]);
  await json("add", "./nursery/");
  await json("add", "loose/garden.json");
  await json("add", `http://127.0.0.1:${server.address().port}/openapi.json`, "--name", "remote");
  expect(configured()).toEqual(["nursery", "garden", "remote"]);

  for (const name of ["garden", "remote"]) {
    const [{ id }] = (await json("search", name, "sow a plant")).results;
    expect(await json("show", name, id)).toMatchObject({ method: "POST", path: "/plants" });
  }
  expect(await json("show", "nursery", "Plant")).toMatchObject({ type: "schema" });

  await json("remove", "remote");
  await json("remove", "./loose/garden.json");
  expect(configured()).toEqual(["nursery"]);
  expect(await box.cli(["search", "remote", "sow"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("PROJECT_NOT_FOUND"),
  });
  expect(await box.cli(["remove", "remote"])).toMatchObject({ code: 1, stderr: expect.stringContaining("nursery") });
});

test("an `add` that fails says why and leaves the config as it was", async () => {
  const box = quickSandbox({ projects: [{ name: "taken", path: "../taken" }] });
  const before = readFileSync(box.paths.config, "utf8");
  const attempts = [
    [["missing.yaml"], /does not exist/],
    [[box.write("list.json", [])], /no OpenAPI spec/],
    [[box.write("broken.json", '{"openapi": "3.0.3", "paths": {')], /broken\.json/],
    [[box.write("garden.json", nurserySpec()), "--name", "taken"], /already names/],
    [[box.env.HOME], /too broad/],
  ];
  for (const [args, cause] of attempts)
    expect(await box.cli(["add", ...args])).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) });
  expect(readFileSync(box.paths.config, "utf8")).toBe(before);
});
