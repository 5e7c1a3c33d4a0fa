import fc from "fast-check";
import { expect, test } from "vitest";
import { splitLines } from "../../src/wire/lines.ts";
import { parseMessage, tooLongResponse } from "../../src/wire/messages.ts";

function split(text, chunkSize, limit) {
  const seen = [];
  const feed = splitLines(
    { line: (line) => seen.push(line), tooLong: (head, tail) => seen.push(tooLongResponse(head, tail).id) },
    limit,
  );
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += chunkSize) feed(bytes.subarray(at, at + chunkSize));
  return seen;
}

test("lines come out the same wherever the chunks are cut", () => {
  const lines = fc.array(fc.string({ unit: "grapheme" }).map((text) => JSON.stringify(text)));
  fc.assert(
    fc.property(lines, fc.integer({ min: 1, max: 40 }), fc.constantFrom("\n", "\r\n"), (sent, size, end) => {
      expect(split(sent.map((line) => line + end).join(""), size, 10_000)).toEqual(sent);
    }),
  );
});

test("a line over the limit is refused under its own id, and the next is read", () => {
  const params = { id: 99, text: "x".repeat(5000) };
  const first = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "a", params });
  const last = JSON.stringify({ method: "a", params, jsonrpc: "2.0", id: "two" });
  expect(split(`${first}\n${last}\nnext\n`, 100, 1000)).toEqual([1, "two", "next"]);
});

test.each([
  ["{", -32700, null],
  ["[]", -32600, null],
  ['{"id":4,"method":"ping"}', -32600, 4],
  ['{"jsonrpc":"2.0","id":5,"method":"ping","params":3}', -32600, 5],
])("%s is refused with code %i", (line, code, id) => {
  expect(parseMessage(line).refusal).toMatchObject({ id, error: { code } });
});
