import { expect, test } from "vitest";
import { convertHtml, toMarkdown } from "../support/convert.ts";

const latin = (text) => Buffer.from(text, "latin1");

test.each([
  ["its meta tag", latin('<meta charset="windows-1251"><p>\xcc\xe8\xf0'), undefined, "Мир"],
  ["its header, over its meta tag", latin('<meta charset="utf-8"><p>\x93\xfa\x96\x7b'), "Shift_JIS", "日本"],
  [
    "a late meta tag",
    latin(`<!--${" ".repeat(5000)}--><meta charset="windows-1251"><p>\xcc\xe8\xf0`),
    undefined,
    "Мир",
  ],
  ["its BOM, over its header", Buffer.from("\ufeff<p>é", "utf16le"), "iso-8859-1", "é"],
  ["Windows-1252 where it says Latin-1", latin("<p>\x93a\x94 \x80"), "iso-8859-1", "“a” €"],
  ["Windows-1252 where it says nothing and is not UTF-8", latin("<p>caf\xe9"), undefined, "café"],
  ["UTF-8 where it says nothing and can be", Buffer.from("<p>café"), undefined, "café"],
  ["UTF-8 where it names no real encoding", Buffer.from("<p>café"), "klingon", "café"],
])("a page is decoded by %s", (_, bytes, charset, text) => expect(toMarkdown("", { bytes, charset })).toBe(text));

test.each([
  ['<div id="root"></div><noscript>Enable JavaScript to run this app.</noscript><script src="a.js"></script>', "shell"],
  ['<header><h1>Docs</h1></header><div id="app">Loading…</div><script>go()</script>', "shell"],
  ['<h1>Docs</h1><p>Pick one.</p><a href="#/a">A</a><script>go()</script>', "routes"],
  ['<h1>Short</h1><p>Yes.</p><script src="analytics.js"></script>', undefined],
  ['<div class="page-sidebar"><main><h1>Licence</h1><p>MIT.</p></main></div><script>go()</script>', undefined],
  ['<p>A short page.</p><script src="analytics.js"></script>', undefined],
  ['<h1>API</h1><a href="#/pet">Pet</a><p id="/pet">A pet.</p><script>go()</script>', undefined],
])("%s needs a browser as: %s", (html, scripted) => expect(convertHtml(html).scripted).toBe(scripted));

test("Markdown keeps its text and code, loses its front matter, and gets absolute links", () => {
  const code = "```js\nrun[0](a.md)\n```\n\n    list[1](b.md)";
  const { draft } = convertHtml(`---\r\ntitle: "Setup"\r\n---\r\n[Next](next.md) \`f[0](x)\`\n\n${code}\n`, {
    format: "markdown",
  });
  expect(draft).toMatchObject({ title: "Setup", links: ["https://docs.example/guide/next.md"] });
  expect(draft.body.items[0].markdown).toBe(`[Next](https://docs.example/guide/next.md) \`f[0](x)\`\n\n${code}`);
});

const SAMPLE = '`<meta charset="koi8-r">` café';

test.each([
  ["UTF-8", Buffer.from(SAMPLE), undefined],
  ["UTF-8 with a header that names no real encoding", Buffer.from(SAMPLE), "klingon"],
  ["UTF-8 with a BOM and a wrong header", Buffer.from(`\ufeff${SAMPLE}`), "iso-8859-1"],
  ["UTF-16 with a BOM", Buffer.from(`\ufeff${SAMPLE}`, "utf16le"), undefined],
  ["UTF-16 without one", Buffer.from(SAMPLE, "utf16le"), undefined],
  ["Windows-1252", latin(SAMPLE), undefined],
])("Markdown in %s is read whole, whatever HTML it quotes", (_, bytes, charset) => {
  expect(convertHtml("", { format: "markdown", bytes, charset }).draft.body.items[0].markdown).toBe(SAMPLE);
});
