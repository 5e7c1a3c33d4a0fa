import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { StateFile } from "../src/state-file.ts";
import { explainWriteFailure } from "../src/storage-fault.ts";

const schema = z.object({ names: z.array(z.string()) });

function stateFile(content, format = {}, shape = schema) {
  const folder = mkdtempSync(join(tmpdir(), "docent-state-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "state.json");
  if (content !== undefined) writeFileSync(path, content);
  return new StateFile(path, shape, format);
}

test("a value is written with its version, and only when it has changed", () => {
  const file = stateFile(undefined);
  expect(file.read()).toBeUndefined();
  file.write({ names: ["a"] });
  expect(readFileSync(file.path, "utf8")).toBe('{"version":1,"names":["a"]}');
  const { ino } = statSync(file.path);
  file.write({ names: ["a"] });
  expect(statSync(file.path).ino).toBe(ino);
  file.write({ names: ["b"] });
  expect(file.read()).toEqual({ names: ["b"] });
});

test.each(["", '{"version":1,"na', "\0\0\0", '{"names":[]}', '{"version":1,"names":3}'])("%j is damage", (content) => {
  const file = stateFile(content, { fix: "Add it again." });
  expect(() => file.read()).toThrow(`${file.path} is damaged. Add it again.`);
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  expect(file.readCache()).toBeUndefined();
  expect(warn).toHaveBeenLastCalledWith(expect.stringContaining(file.path));
  file.write({ names: [] });
  expect(file.read()).toEqual({ names: [] });
});

test("a newer file is neither read nor overwritten", () => {
  const file = stateFile('{"format":2,"names":[]}', { versionKey: "format" });
  expect(() => file.read()).toThrow("newer Docent");
  expect(() => file.write({ names: ["a"] })).toThrow("newer Docent");
  expect(readFileSync(file.path, "utf8")).toBe('{"format":2,"names":[]}');
});

test("the schema may migrate an older file, also one with a byte order mark", () => {
  const older = z.object({ version: z.literal(1), name: z.string() }).transform(({ name }) => ({ names: [name] }));
  const file = stateFile('\ufeff{"version":1,"name":"a"}', { version: 2 }, z.union([schema, older]));
  expect(file.read()).toEqual({ names: ["a"] });
});

test("a failed write names its cause, and another error stays as it is", () => {
  const { path } = stateFile("");
  expect(() => new StateFile(join(path, "a/b.json"), schema).write({ names: [] })).toThrow(
    "a file in place of a folder",
  );
  const full = Object.assign(new Error("write"), { code: "ENOSPC" });
  expect(explainWriteFailure(full, tmpdir(), "The index").message).toMatch(/^The index is on a full disk\. Free/);
  const other = new Error("other");
  expect(explainWriteFailure(other, tmpdir())).toBe(other);
});
