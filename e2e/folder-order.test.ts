import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

function check(layers, files) {
  const packages = mkdtempSync(join(tmpdir(), "docent-layers-"));
  onTestFinished(() => rmSync(packages, { recursive: true }));
  const manifest = JSON.stringify({ name: "@docent/p", layers });
  for (const [name, text] of Object.entries({
    "../package.json": manifest,
    "top/a.ts": "",
    "low/b.ts": "",
    ...files,
  })) {
    const file = join(packages, "p/src", name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  const { status, stderr } = spawnSync(process.execPath, ["scripts/check-folders.mjs", packages], { encoding: "utf8" });
  return { status, faults: stderr.trim() };
}

test("a folder may import from those below it", () => {
  const files = { "top/a.ts": 'import { b } from "../low/b.ts";', "low/b.ts": 'import "../c.ts";', "c.ts": "" };
  expect(check(["top", "low", "*"], files)).toEqual({ status: 0, faults: "" });
});

test.each([
  'import { a } from "../top/a.ts";',
  'import type {\n  A,\n} from "../top/a.ts";',
  'export * from "../top/a.ts";',
  'await import("../top/a.ts");',
  'import "@docent/p/top/a";',
])("an import from above fails the check: %s", (text) => {
  const faults = "@docent/p: low/b.ts imports top/a.ts, which is above it";
  expect(check(["top", "low"], { "low/b.ts": text })).toEqual({ status: 1, faults });
});

test("the order must name every folder, and no other", () => {
  expect(check(["top", "gone"], {}).faults).toMatch(/lacks low\n.*names gone/);
});

test("a package that states no order fails the check", () => {
  expect(check(undefined, {})).toEqual({ status: 1, faults: expect.stringContaining("states no order") });
});
