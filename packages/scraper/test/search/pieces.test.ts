import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { scanLines } from "../../src/markdown/scan.ts";
import { cutIntoPieces } from "../../src/search/pieces.ts";
import { codeIn, commonMark, toMarkdown } from "../support/convert.ts";

const BUDGET = 300;
const LINES = Array.from({ length: 200 }, (_, at) => `\t"key${at}": "C:\\\\a\\\\b",`);
const PRE = `<pre>${LINES.join("\n")}</pre>`;
const piecesOf = (html) => cutIntoPieces(scanLines(toMarkdown(html)), BUDGET);

test.each([
  ["a list", `<ol><li>${PRE}</ol>`],
  ["a list, after text", `<ul><li>Run${PRE}</ul>`],
  ["an admonition", `<div class="note">${PRE}</div>`],
])("code that is cut within %s reads the same", (_, html) => {
  const pieces = piecesOf(html.replaceAll("\t", "  "));
  expect(pieces.length).toBeGreaterThan(2);
  expect(pieces.flatMap(codeIn).flatMap(({ code }) => code.split("\n"))).toEqual(
    LINES.map((line) => line.replace("\t", "  ")),
  );
});

test("each piece of a long table has its header", () => {
  const rows = LINES.map((_, at) => `<tr><td>key${at}<td>${at}`).join("");
  const tables = piecesOf(`<table><tr><th>Key<th>Default${rows}</table>`).map((piece) => commonMark.render(piece));
  expect(tables.length).toBeGreaterThan(2);
  for (const table of tables) expect(table).toContain("<th>Default</th>");
  expect(tables.join("").match(/<td>key/g)).toHaveLength(LINES.length);
});

test("a piece keeps to its budget as JSON too", () => {
  for (const piece of piecesOf(PRE)) expect(encode(JSON.stringify(piece)).length).toBeLessThan(BUDGET * 1.1);
});
