import { expect, test } from "vitest";
import { matchByFileName } from "../../src/languages/file-names.ts";
import { python } from "../../src/languages/grammars/python.ts";
import { parseAs } from "../../src/languages/parse.ts";
import { versionOf } from "../../src/languages/versions.ts";

const languageOf = matchByFileName([
  { id: "docker", extensions: ["dockerfile"], fileNames: ["Dockerfile", "Dockerfile.*"] },
  { id: "scripts", extensions: [], fileNames: ["package.json"] },
  { id: "json", extensions: ["json"] },
]);

test.each([
  ["a/Dockerfile", "docker"],
  ["Dockerfile.dev", "docker"],
  ["web.Dockerfile", "docker"],
  ["dockerfile.json", "json"],
  ["a/package.json", "scripts"],
  ["my-package.json", "json"],
  ["json", "text"],
])("%s is claimed by %s", (path, id) => {
  expect(languageOf(path)).toBe(id);
});

const quoted = (inner) => ({
  id: "quoted",
  extensions: [],
  embeds: [inner],
  extract: (text, parse) => parse(inner, text.replaceAll("> ", "")),
});

test("a language can take its facts from one that it embeds", async () => {
  const facts = await parseAs(quoted(python), "> def a():\n>   b()\n");
  expect(facts).toMatchObject({ language: "quoted", symbols: [{ name: "a", end: 2 }], names: ["b"] });
});

test("a language's version changes with that of one that it embeds", () => {
  expect(versionOf(quoted({ ...python, version: 8 }))).not.toBe(versionOf(quoted({ ...python, version: 9 })));
});

test("a fault in extraction leaves the file's lines searchable, and is recorded", async () => {
  const facts = await parseAs({ id: "json", extensions: [], extract: (text) => JSON.parse(text) }, "{\n");
  expect(facts).toMatchObject({ chunks: [{ start: 1, end: 1 }], unparsed: expect.stringContaining("could not be") });
});

test("a missing grammar is not blamed on the file", async () => {
  await expect(parseAs(quoted({ ...python, grammar: "absent" }), "a")).rejects.toThrow("could not be loaded");
});
