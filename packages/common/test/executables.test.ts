import { join } from "node:path";
import { expect, test } from "vitest";
import { findExecutable } from "../src/executables.ts";
import { writeAtomic } from "../src/files.ts";

test("a relative command or PATH entry is read from the given folder, and only a program counts", () => {
  const folder = process.env.DOCENT_HOME;
  const program = join(folder, "bin/tool");
  writeAtomic(program, "", 0o755);
  writeAtomic(join(folder, "notes/tool"), "", 0o644);
  expect(findExecutable("./bin/tool", undefined, folder)).toBe(program);
  expect(findExecutable("tool", "notes:bin", folder)).toBe(program);
  expect(findExecutable("bin", folder, folder)).toBeUndefined();
  expect(findExecutable("node", undefined, folder)).toBeUndefined();
});
