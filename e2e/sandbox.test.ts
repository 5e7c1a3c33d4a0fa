import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, createSandbox } from "./support/sandbox.ts";

test("an exception that the supervisor survives still fails the test", async () => {
  const box = createSandbox();
  const preload = box.write("fault.cjs", 'process.on("SIGUSR2", () => { throw new Error("planted"); });');
  await box.cli(["start"], { env: { NODE_OPTIONS: `--require ${preload}` } });
  process.kill((await box.status()).pid, "SIGUSR2");
  await expect.poll(async () => (await box.cli(["logs"])).stdout).toContain("planted");
  await expect(box.close()).rejects.toThrow(/supervisor.log: .*planted/);
});

test("a daemon's stack trace fails the test, unless it is allowed or another program's", async () => {
  const closeAfter = (file, allowed) => {
    const box = createSandbox();
    box.write(join(box.paths.logs, "daemon-x.log"), `TypeError: planted\n    at run (file://${file}:1:2)\n`);
    if (allowed) box.allowLoggedError(allowed);
    return box.close();
  };
  await expect(closeAfter(CLI)).rejects.toThrow("daemon-x.log: TypeError: planted");
  await expect(closeAfter(CLI, /planted/)).resolves.toBeUndefined();
  await expect(closeAfter("/srv/server/dist/index.js")).resolves.toBeUndefined();
});
