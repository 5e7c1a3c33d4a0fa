import { truncateSync } from "node:fs";
import fc from "fast-check";
import { dump } from "js-yaml";
import { expect, test } from "vitest";
import { Unreadable } from "../../src/loading/limits.ts";
import { parseDocument } from "../../src/loading/parse.ts";
import { projectWith, tiny } from "../support/project.ts";

const YAML =
  "openapi: 3.0\ninfo:\n  title: Café\npaths:\n  /pets:\n    get:\n      summary: Café list\n      responses:\n        200:\n          description: Fine\n";
const JSON_TEXT = JSON.stringify((await parseDocument(YAML)).value, null, 2);

test.each([
  ["YAML with a BOM and CRLF", `\ufeff${YAML.replaceAll("\n", "\r\n")}`],
  ["YAML in UTF-16", Buffer.from(`\ufeff${YAML}`, "utf16le")],
  ["YAML in Windows-1252", Buffer.from(YAML, "latin1")],
  ["YAML indented with tabs", YAML.replace(/^( {2})+/gm, (indent) => "\t".repeat(indent.length / 2))],
  ["YAML after another document", `kind: Note\n---\n${YAML}...\n`],
  ["YAML with a repeated key", `${YAML}info:\n  title: Café\n`],
  ["YAML with unknown tags", `${YAML}x-aws:\n  uri: !Sub "a"\n  list: !Join [a, b]\n  map: !If {a: b}\n`],
  ["YAML with a control character", `${YAML}x-note: a\u0092b\u0008\n`],
  ["YAML with a wrapped string at the margin", `${YAML}x-notes:\n  a: "one\ntwo"\n  b: [\n    1\n  ]\n`],
  ["YAML with merge keys", `x-base: &base\n  summary: Café list\n${YAML.replace("summary: Café list", "<<: *base")}`],
  ["YAML with no-break spaces", YAML.replaceAll("  ", "\u00a0 ").replace(": 3", ":\u00a03")],
  ["YAML in a Markdown fence", `\`\`\`yaml\n${YAML}\`\`\`\n`],
  ["JSON with Python's Infinity", JSON_TEXT.replace("{", '{"x-most": Infinity,')],
  ["JSON in UTF-16", Buffer.from(`\ufeff${JSON_TEXT}`, "utf16le")],
  ["JSON with comments and a trailing comma", `// generated\n${JSON_TEXT.replace(/\n}$/, ", /* end */\n}")}`],
  ["JSON with a raw tab in a string", JSON_TEXT.replace("Fine", "Fi\tne")],
])("%s reads like the clean file", async (_, content) => {
  const { search } = projectWith({ "api.yaml": content });
  expect((await search("")).data).toMatchObject([{ method: "GET", path: "/pets", description: "Café list" }]);
});

test.each([
  ["api.json", '{\n"openapi": "3.0.0",\n"paths": {\n"/a" {}\n}}', /api\.json line 4: invalid JSON: colon expected/],
  ["api.json", JSON_TEXT.slice(0, -20), /api\.json line \d+: invalid JSON/],
  ["api.yaml", "openapi: 3.0.0\npaths:\n  /a:\n    get: b: c\n", /api\.yaml line 4: invalid YAML/],
  ["api.yaml", "openapi: 3.0.0\ntags: [a, b\npaths: {}\n", /api\.yaml line 3: invalid YAML/],
])("a broken %s is refused with its line and cause", async (name, content, message) => {
  await expect(projectWith({ [name]: content }).search("a")).rejects.toMatchObject({
    code: "SPEC_INVALID",
    message: expect.stringMatching(message),
  });
});

test("a line that is indented too little is named in a warning, and more than 300 of them are refused", async () => {
  const wrapped = (count) => `x:\n${Array.from({ length: count }, (_, key) => `  k${key}: "one\ntwo"\n`).join("")}`;
  expect(await parseDocument(wrapped(1))).toEqual({
    value: { x: { k0: "one two" } },
    warnings: [expect.stringMatching(/^line 3: it is indented too little/)],
  });
  expect((await parseDocument(wrapped(300))).warnings).toHaveLength(300);
  await expect(parseDocument(wrapped(301))).rejects.toMatchObject({ line: 3 });
});

const laughs = Array.from(
  { length: 12 },
  (_, level) => `x${level + 1}: &a${level + 1} [${Array(10).fill(`*a${level}`)}]`,
);
const nested = `${"[".repeat(50_000)}${"]".repeat(50_000)}`;

test.each([
  ["an alias explosion", `${YAML}x0: &a0 lol\n${laughs.join("\n")}`, "5 million values"],
  ["extreme nesting in JSON", `{"openapi": "3.0.0", "paths": {}, "example": ${nested}}`, "500 levels"],
  ["extreme nesting in JSON with comments", `{"openapi": "3.0.0", /**/ "paths": {}, "x": ${nested}}`, "500 levels"],
  ["extreme nesting in YAML", `${YAML}x: ${nested}`, "500 levels"],
])("%s is refused with the limit", async (_, content, limit) => {
  expect((await projectWith({ "api.yaml": content }).sources())[0].error).toContain(limit);
});

test("a spec over 128 MB is refused with the limit", async () => {
  const { write, sources } = projectWith({});
  truncateSync(write("api.json", tiny("a")), 129 * 2 ** 20);
  expect((await sources())[0].error).toContain("128 MB");
});

test("a YAML anchor that holds its own alias becomes a named type", async () => {
  const { schema } = projectWith({
    "api.yaml": "openapi: 3.0.0\ncomponents:\n  schemas:\n    Node: &node\n      properties:\n        next: *node\n",
  });
  expect(await schema("Node")).toContain("next?: Node");
});

test("any data comes back the same from JSON and from YAML", async () => {
  await fc.assert(
    fc.asyncProperty(fc.jsonValue(), async (value) => {
      const data = JSON.parse(JSON.stringify({ openapi: "3.0.0", value }));
      expect((await parseDocument(dump(data))).value).toEqual(data);
      expect((await parseDocument(`/**/${JSON.stringify({ ...data, value: undefined })}`)).value).toEqual({
        openapi: "3.0.0",
      });
    }),
  );
});

test("damaged text is either read or refused with a cause", async () => {
  const damage = fc.tuple(fc.constantFrom(YAML, JSON_TEXT), fc.nat(150), fc.nat(8), fc.string({ maxLength: 4 }));
  await fc.assert(
    fc.asyncProperty(damage, async ([text, at, length, insert]) => {
      const outcome = await parseDocument(text.slice(0, at) + insert + text.slice(at + length)).catch((error) => error);
      expect(outcome instanceof Unreadable || Array.isArray(outcome.warnings)).toBe(true);
    }),
    { numRuns: 300 },
  );
});
