import { expect, test } from "vitest";
import { decodeText } from "../src/text.ts";

const text = '{"café": "5 €"}';

test.each([
  ["UTF-8", Buffer.from(text)],
  ["UTF-8 with a BOM", Buffer.from(`\ufeff${text}`)],
  ["UTF-16LE with a BOM", Buffer.from(`\ufeff${text}`, "utf16le")],
  ["UTF-16LE without one", Buffer.from(text, "utf16le")],
  ["UTF-16BE", Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ["Windows-1252", Buffer.from(text.replace("€", "\x80"), "latin1")],
])("%s reads like a clean file", (_name, bytes) => {
  expect(decodeText(bytes)).toBe(text);
});
