import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { CLI } from "./support/sandbox.ts";
import { sandbox } from "./support/test-sandbox.ts";

const configOf = (box) => JSON.parse(readFileSync(box.paths.config, "utf8"));
const namesIn = (box, list) => (configOf(box)[list] ?? []).map(({ name }) => name).sort();
const codeFolder = (box, name) => dirname(box.write(`${name}/main.py`, `def in_${name}():\n    pass\n`));

test("six adds at once all succeed, and so do removes and adds side by side", async () => {
  const box = sandbox();
  const names = ["r0", "r1", "r2", "r3", "r4", "r5"];
  const added = await Promise.all(names.map((name) => box.cli(["add", codeFolder(box, name)])));
  expect(added).toEqual(
    names.map((name) => ({ code: 0, stdout: `Added the repository ${name}: 1 file indexed.\n`, stderr: "" })),
  );
  expect([namesIn(box, "repositories"), namesIn(box, "projects")]).toEqual([names, []]);

  const mixed = await Promise.all([
    ...["r0", "r2", "r4"].map((name) => box.cli(["remove", name])),
    ...["r6", "r7"].map((name) => box.cli(["add", codeFolder(box, name)])),
  ]);
  expect(mixed).toMatchObject(Array(5).fill({ code: 0, stderr: "" }));
  expect(namesIn(box, "repositories")).toEqual(["r1", "r3", "r5", "r6", "r7"]);
  expect((await box.cli(["query", "r7", "definition of in_r7"])).stdout).toContain("main.py");
});

test("of two adds that want one name, one gets it and the other says so", async () => {
  const box = sandbox();
  const both = await Promise.all(["a", "b"].map((each) => box.cli(["add", codeFolder(box, each), "--name", "same"])));
  expect(both.map(({ code }) => code).sort()).toEqual([0, 1]);
  expect(both.map(({ stderr }) => stderr).join("")).toContain("already names");
  expect(configOf(box).repositories).toEqual([{ name: "same", path: `${box.root}/${both[0].code === 0 ? "a" : "b"}` }]);
});

test("imports from two clients at once keep the servers and the undo record of both", async () => {
  const box = sandbox();
  const entry = { command: "node", args: ["./server.js"] };
  box.write("user/.cursor/mcp.json", { mcpServers: { one: entry } });
  box.write("user/.claude.json", { mcpServers: { two: entry } });
  const importBoth = (...flags) =>
    Promise.all(["cursor", "claude-code"].map((client) => box.cli(["import", client, ...flags])));
  expect(await importBoth()).toMatchObject([{ code: 0 }, { code: 0 }]);
  expect(Object.keys(configOf(box).mcpServers).sort()).toEqual(["one", "two"]);
  expect(await importBoth("--undo")).toMatchObject([{ code: 0 }, { code: 0 }]);
  expect(configOf(box).mcpServers).toEqual({});
});

test.each(["openapi.json", "shop.git"])("an add of %s that is killed while it waits leaves no entry", async (file) => {
  const box = sandbox();
  const before = configOf(box);
  const silent = createServer();
  await once(silent.listen(0, "127.0.0.1"), "listening");
  box.onClose(() => silent.close().closeAllConnections());
  const url = `http://127.0.0.1:${silent.address().port}/${file}`;
  const adding = spawn(process.execPath, [CLI, "add", url], { env: box.env, stdio: "ignore" });
  await once(silent, "request");
  adding.kill("SIGKILL");
  await once(adding, "exit");
  expect(configOf(box)).toEqual(before);
});

test("an add of a git URL that git cannot read says why, and leaves no entry", async () => {
  const box = sandbox();
  const before = configOf(box);
  const added = await box.cli(["add", `file://${box.root}/nothing.git`]);
  expect(added).toMatchObject({ code: 1, stderr: expect.stringMatching(/^GIT_FAILED: cannot fetch.*Check the URL/s) });
  expect(configOf(box)).toEqual(before);
});
