import fc from "fast-check";
import { expect, it } from "vitest";
import { analyse } from "../../src/indexing/analyse.ts";

const SOURCE = '# Café menu\n\ndef price(item):\n    """Le prix, déjà taxé."""\n    return item.cost\n';
const of = (bytes, language = "python") => analyse({ key: "k", language, bytes });
const utf16 = (text) => Buffer.from(text, "utf16le");

it.each([
  ["CRLF", Buffer.from(SOURCE.replaceAll("\n", "\r\n"))],
  ["CR alone", Buffer.from(SOURCE.replaceAll("\n", "\r"))],
  ["a BOM", Buffer.from(`\ufeff${SOURCE}`)],
  ["UTF-16", utf16(`\ufeff${SOURCE.replaceAll("\n", "\r\n")}`)],
  ["big-endian UTF-16", utf16(`\ufeff${SOURCE}`).swap16()],
  ["Windows-1252", Buffer.from(SOURCE, "latin1")],
])("reads a file saved with %s like a clean one", async (_, bytes) => {
  expect(await of(bytes)).toEqual(await of(Buffer.from(SOURCE)));
});

it("gives chunks that together are the file, and keys that any store can take", async () => {
  const line = fc.oneof(
    fc.constantFrom("", "def f():", "    return 1", "# Title", "x".repeat(900)),
    fc.string({ unit: "grapheme" }),
  );
  const property = fc.asyncProperty(
    fc.array(line, { maxLength: 40 }),
    fc.constantFrom("python", "markdown", "text"),
    async (lines, language) => {
      const text = ["begin", ...lines, "end"].join("\n");
      const { chunks, skipped } = await of(Buffer.from(text), language);
      fc.pre(!skipped);
      expect(chunks.map(({ content }) => content).join("\n")).toBe(text);
      for (const { start, end, content, keys } of chunks) {
        expect(content).toBe(
          text
            .split("\n")
            .slice(start - 1, end)
            .join("\n"),
        );
        for (const key of keys ? keys.split(" ") : []) expect(key).toMatch(/^[a-z0-9\u0080-\uffff]{1,48}$/);
      }
    },
  );
  await fc.assert(property, { numRuns: 60 });
});

it("finds the same symbols in code with no-break spaces", async () => {
  expect((await of(Buffer.from(SOURCE.replaceAll(" ", "\u00a0")))).facts).toBe((await of(Buffer.from(SOURCE))).facts);
});
