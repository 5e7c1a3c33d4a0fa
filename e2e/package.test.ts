import { execFile } from "node:child_process";
import { cpSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { rawClient } from "./support/raw-client.ts";
import { ROOT } from "./support/sandbox.ts";
import { sandbox } from "./support/test-sandbox.ts";

// The script runner's own settings would be taken for npm's.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cafile|cache)$)/i.test(name)),
);
const npm = (args, cwd) =>
  promisify(execFile)("npm", [...args, "--ignore-scripts", "--no-audit", "--no-fund"], { cwd, env });

test("the packed tarball installs outside the checkout within 100 MB, and its executables answer", {
  timeout: 300_000,
}, async () => {
  const box = sandbox();
  // Packed from a copy, since some versions of npm run `prepare` whatever they are told, under the other tests' feet.
  const copy = join(box.root, "copy");
  const { default: manifest } = await import("../package.json");
  for (const entry of manifest.files) cpSync(join(ROOT, entry), join(copy, entry), { recursive: true });
  box.write("copy/package.json", { ...manifest, scripts: {} });
  const { stdout: tarball } = await npm(["pack", "--silent"], copy);
  const prefix = join(box.root, "prefix é");
  await npm(["install", "--global", "--prefix", prefix, "--prefer-offline", join(copy, tarball.trim())], box.root);

  const installed = join(prefix, "lib/node_modules/docent-mcp");
  const bytes = readdirSync(installed, { recursive: true }).reduce(
    (sum, file) => sum + statSync(join(installed, file)).size,
    0,
  );
  expect(bytes).toBeLessThanOrEqual(100e6);

  box.write("app/greet.py", "def greet(name):\n    return name\n");
  for (const name of ["docent-mcp", "intrig-mcp"]) {
    const client = rawClient({ command: join(prefix, "bin", name), args: [], env: box.env, cwd: "/" });
    box.onClose(() => client.close());
    await client.initialize();
    const found = await client.call("search", { project: join(installed, "examples/shop"), query: "POST /orders" });
    expect(found.result.structuredContent.results[0].name).toBe("createOrder");
  }
  const docent = async (...args) => (await box.cli(args, { cli: join(prefix, "bin/docent") })).stdout;
  expect(JSON.parse(await docent("query", "./app", "definition of greet", "--json")).results[0]).toMatchObject({
    file: "greet.py",
    symbol: "greet",
  });
  expect(JSON.parse(await docent("doctor", "--json")).ok).toBe(true);
});
