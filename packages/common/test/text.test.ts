import { expect, test } from "vitest";
import { decodeText } from "../src/text.ts";

const text = '{"café": "5 €"}';

test.each([
  ["UTF-8", Buffer.from(text)],
  ["UTF-8 with a BOM", Buffer.from(`\ufeff${text}`)],
  ["UTF-16LE with a BOM", Buffer.from(`\ufeff${text}`, "utf16le")],
  ["UTF-16LE without one", Buffer.from(text, "utf16le")],
  ["UTF-16BE", Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ["UTF-16BE without a BOM", Buffer.from(text, "utf16le").swap16()],
  ["Windows-1252", Buffer.from(text.replace("€", "\x80"), "latin1")],
])("%s reads like a clean file", (_name, bytes) => {
  expect(decodeText(bytes)).toBe(text);
});

test("a damaged byte costs a UTF-8 file only that byte", () => {
  expect(decodeText(Buffer.concat([Buffer.from(text), Buffer.of(0xff)]))).toBe(`${text}\ufffd`);
  expect(decodeText(Buffer.of(0xef, 0xbb, 0xbf, 0x61, 0xff))).toBe("a\ufffd");
});
