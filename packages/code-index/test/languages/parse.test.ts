import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { definedKeys, mentionedKeys } from "../../src/graph/graph.ts";
import { MAX_CHUNK } from "../../src/languages/chunks/by-lines.ts";
import { referencesOf } from "../../src/languages/facts.ts";
import { languageOf, parseFile } from "../../src/languages/parse.ts";
import { LANGUAGES } from "../../src/languages/registry.ts";
import { soup } from "./soup.ts";

test.each([
  ["src/a.d.ts", "typescript"],
  ["App.TSX", "tsx"],
  ["a.cjs", "javascript"],
  ["a.h", "cpp"],
  ["lib/Rakefile", "ruby"],
  ["README.md", "markdown"],
  ["a.py/Makefile", "make"],
  ["a.py/NOTICE", "text"],
  ["go", "text"],
])("%s is %s", (path, language) => {
  expect(languageOf(path)).toBe(language);
});

test.each([...LANGUAGES.map(({ id }) => id), "markdown", "text"])("any text gives sound facts as %s", async (id) => {
  const property = fc.asyncProperty(soup, async (text) => {
    const facts = await parseFile(id, text);
    const lines = text.split("\n");
    expect(facts.unparsed).toBeUndefined();
    expect(JSON.parse(JSON.stringify(facts))).toEqual(facts);
    const covered = facts.chunks.flatMap(({ start, end }) =>
      Array.from({ length: end - start + 1 }, (_, at) => start + at),
    );
    const isFilled = (line) => lines[line - 1].trim() !== "";
    expect(covered.filter(isFilled)).toEqual(lines.map((_, at) => at + 1).filter(isFilled));
    for (const [index, { start, line, end, parent = -1 }] of facts.symbols.entries()) {
      expect(1 <= start && start <= line && line <= end && end <= lines.length && parent < index).toBe(true);
    }
    for (const { line } of referencesOf(facts)) expect(line).toBeLessThanOrEqual(lines.length);
    expect([...definedKeys(facts), ...mentionedKeys(facts)].join()).not.toMatch(/[\s\0]/);
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 60) });
});

test.each([
  ["python", '# Ünï 😀\nclass Café:\n    """Doc."""\n    def größe(self,\n        a):\n        self.größe()\n'],
  ["csharp", "/// Doc 😀\nclass Café {\n#if A\n  void Größe() { Größe(); }\n#endif\n}\n"],
  ["go", "package a\n// Doc 😀\ntype Café struct{}\nfunc (c *Café) Größe() { c.Größe() }\n"],
])("%s reads the same with CRLF, a BOM or no last newline", async (id, text) => {
  const clean = await parseFile(id, text);
  expect(clean.symbols.at(-1).qualifiedName).toMatch(/Café\.[gG]röße$/);
  for (const variant of [text.replaceAll("\n", "\r\n"), `\ufeff${text}`, text.trimEnd()]) {
    expect(await parseFile(id, variant)).toEqual(clean);
  }
});

test("definitions survive a syntax error and a merge conflict beside them", async () => {
  const text = "def a():\n    pass\n<<<<<<< HEAD\nx = (1\n=======\nx = 2)\n>>>>>>> other\n\ndef b():\n    pass\n";
  const names = (await parseFile("python", text)).symbols.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["a", "b"]));
});

test.each([
  ["brackets", `${"[".repeat(20_000)}${"]".repeat(20_000)}`],
  ["calls", `a${".b()".repeat(20_000)}`],
  ["functions", `${"function f() {".repeat(3000)}${"}".repeat(3000)}`],
])("deeply nested %s are cut off and the rest is read", async (_what, nested) => {
  const facts = await parseFile("javascript", `${nested};\nfunction after() {}\n`);
  expect(facts.symbols.at(-1).name).toBe("after");
});

test("a very long chain of calls in Dart is cut, and the rest is read", async () => {
  const facts = await parseFile("dart", `void a() { b${".c()".repeat(5000)}; }\nvoid after() {}\n`);
  expect(facts.symbols.at(-1).name).toBe("after");
});

test("a file that needs too much work is chunked by lines, and the next one is parsed", async () => {
  // At each of these comments the grammar's scanner reads on to the end of all of them.
  const late = await parseFile("python", `def a():\n${`  # ${"a".repeat(500)}\n`.repeat(3000)}  b()`);
  expect(late).toMatchObject({ symbols: [], unparsed: "too costly to parse" });
  expect(late.chunks.at(-1).end).toBe(3002);
  expect((await parseFile("python", "def b(): pass")).symbols).toHaveLength(1);
}, 180_000);

test("a pause during a parse costs the file nothing", async () => {
  let hours = 0;
  const clocks = [performance, Date].map((clock) => vi.spyOn(clock, "now").mockImplementation(() => ++hours * 3.6e6));
  const facts = await parseFile("python", "def a():\n    pass\n".repeat(2000));
  for (const clock of clocks) clock.mockRestore();
  expect(facts.symbols).toHaveLength(2000);
});

test("a large class is cut at its methods, which keep it as context", async () => {
  const method = (name, count) =>
    `  /** Doc. */\n  ${name}() {\n${"    this.total += this.next();\n".repeat(count)}  }\n`;
  const text = `class Cart extends Base {\n${method("add", 20)}${method("pay", 100)}}\n`;
  const { chunks, symbols } = await parseFile("typescript", text);
  expect(chunks.map(({ symbol, context }) => [symbols[symbol].name, context]).slice(1, 4)).toEqual([
    ["add", "class Cart extends Base"],
    ["pay", "class Cart extends Base"],
    ["pay", "class Cart extends Base > pay()"],
  ]);
  expect(chunks[1]).toMatchObject({ start: 2, end: 24 });
  const lines = text.split("\n");
  for (const { start, end } of chunks) expect(lines.slice(start - 1, end).join("\n").length).toBeLessThan(MAX_CHUNK);
});

test("Markdown is cut at its headings, but not at a comment in a code block", async () => {
  const text = `# Guide\n${"Words. ".repeat(40)}\n## Install\n\`\`\`sh\n# not a heading\n\`\`\`\n\nUse\n---\nMore.\n`;
  expect((await parseFile("markdown", text)).chunks).toEqual([
    { start: 1, end: 2, context: "Guide" },
    { start: 3, end: 6, context: "Guide > Install" },
    { start: 8, end: 10, context: "Guide > Use" },
  ]);
});
