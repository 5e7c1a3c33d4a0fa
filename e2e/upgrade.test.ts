import { appendFileSync, cpSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/sandbox.ts";
import { callText, isAlive, journal, plainServer, toolNames } from "./support/servers.ts";
import { sandbox } from "./support/test-sandbox.ts";

const VERSION = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).version;

function withServer(timings = {}) {
  const box = sandbox();
  box.configure({ timings, mcpServers: { s: plainServer(box, { callTimeoutMs: 600_000 }) } });
  return box;
}

/** Another copy of the build, as npm would install it. */
function install(box, name, version = VERSION) {
  const root = join(box.root, name);
  cpSync(join(ROOT, "dist"), join(root, "dist"), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(root, "node_modules"));
  box.write(`${name}/package.json`, { name: "docent-mcp", version, type: "module" });
  return { root, cli: join(root, "dist/docent.js"), bridge: join(root, "dist/bridge.cjs") };
}

test("a newer bridge replaces the supervisor once its calls end, and an older one then starts the newer", async () => {
  const box = withServer();
  const older = await box.connect();
  const before = await box.status();
  const held = callText(older, "s__write", { text: "kept", hold: true });
  await expect.poll(() => journal(box, "write")).toHaveLength(1);

  const client = await box.connect({ bridge: install(box, "newer", "99.0.0").bridge });
  expect(await toolNames(client)).toContain("s__write");
  expect((await box.status()).pid).toBe(before.pid);
  await callText(client, "s__release");

  expect(await held).toBe("wrote kept");
  await expect.poll(async () => (await box.status()).version).toBe("99.0.0");
  await client.close();
  await box.cli(["stop"]);
  expect(await callText(older, "s__echo", { text: "hi" })).toBe("hi");
  expect((await box.status()).version).toBe("99.0.0");
});

test("calls that always overlap do not put an upgrade off, and none is lost or runs twice", async () => {
  const box = withServer();
  const client = await box.connect();
  const { pid } = await box.status();
  const sent = [];
  const keepWriting = async (delayMs) => {
    while (isAlive(pid)) {
      const text = String(sent.length);
      sent.push(`write ${text}`);
      expect(await callText(client, "s__write", { text, delayMs })).toBe(`wrote ${text}`);
    }
  };
  const writing = Promise.all([170, 230, 310].map(keepWriting));
  await expect.poll(() => journal(box, "write")).not.toEqual([]);
  await box.connect({ bridge: install(box, "newer", "99.0.0").bridge });
  await writing;
  expect(journal(box, "write").sort()).toEqual(sent.sort());
  await expect.poll(async () => (await box.status()).version).toBe("99.0.0");
});

test("a call that never ends puts an upgrade off only for a while", async () => {
  const box = withServer({ callTimeoutMs: 500 });
  const client = await box.connect();
  const held = callText(client, "s__write", { text: "endless", hold: true });
  await expect.poll(() => journal(box, "write")).toHaveLength(1);
  await box.connect({ bridge: install(box, "newer", "99.0.0").bridge });
  expect(await held).toMatch(/^OUTCOME_UNKNOWN/);
  expect((await box.status()).version).toBe("99.0.0");
});

test("an update in place is noticed although only a daemon changed", async () => {
  const box = withServer();
  const { root, bridge } = install(box, "copy");
  const client = await box.connect({ bridge });
  const { pid } = await box.status();
  appendFileSync(join(root, "dist/code-daemon.js"), "\n");
  await expect.poll(() => isAlive(pid)).toBe(false);
  expect(await callText(client, "s__echo", { text: "hi" })).toBe("hi");
});

test("a later install of the same version takes over from a clone's supervisor, which does not take it back", async () => {
  const box = withServer();
  const clone = install(box, "clone");
  const pidAfter = async ({ cli }) => {
    expect((await box.cli(["call", "list_projects"], { cli })).code).toBe(0);
    return (await box.status()).pid;
  };
  const ofClone = await pidAfter(clone);
  const global = install(box, "global");
  const ofGlobal = await pidAfter(global);
  expect(ofGlobal).not.toBe(ofClone);
  await box.connect({ bridge: clone.bridge });
  expect(await pidAfter(clone)).toBe(ofGlobal);
});

test("a command replaces a supervisor whose install was moved away", async () => {
  const box = sandbox();
  const clone = install(box, "clone");
  await box.cli(["start"], { cli: clone.cli });
  renameSync(clone.root, `${clone.root}-moved`);
  const { stdout } = await box.cli(["search", join(ROOT, "examples/shop"), "place an order"]);
  expect(stdout).toContain("POST /orders");
});
