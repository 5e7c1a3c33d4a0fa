import fc from "fast-check";
import { expect, test } from "vitest";
import { parseEntry } from "../../../src/intrig/registry/entry.ts";

const parse = (value) => parseEntry(Buffer.from(JSON.stringify(value)));
const entries = fc.record(
  {
    projectName: fc.string({ unit: "grapheme", minLength: 1 }),
    url: fc.constantFrom("http://localhost:5050", "http://127.0.0.1:5050", "http://[::1]:5050"),
    port: fc.integer({ min: 1, max: 65_535 }),
    pid: fc.integer({ min: 1 }),
    path: fc.string({ unit: "grapheme" }).map((name) => `/${name}`),
    type: fc.string(),
  },
  { requiredKeys: ["projectName", "url", "port", "pid", "path"], noNullPrototype: true },
);

test("an entry reads the same with more fields, a BOM or CRLF", () => {
  fc.assert(
    fc.property(entries, fc.jsonValue(), fc.constantFrom("", "\ufeff"), (entry, extra, bom) => {
      const text = bom + JSON.stringify({ ...entry, extra }, null, 2).replaceAll("\n", "\r\n");
      expect(parseEntry(Buffer.from(text))).toEqual({ ...entry, hosts: expect.any(Array) });
    }),
  );
});

test("a file that is cut short anywhere is skipped as corrupt", () => {
  fc.assert(
    fc.property(entries, fc.nat(), (entry, at) => {
      const bytes = Buffer.from(JSON.stringify(entry));
      expect(parseEntry(bytes.subarray(0, at % bytes.length))).toMatch(/corrupt/);
    }),
  );
});

test("any bytes give a reason, and any field's value gives a reason or a usable entry", () => {
  fc.assert(fc.property(fc.uint8Array(), (bytes) => typeof parseEntry(bytes) === "string"));
  const fields = fc.constantFrom("projectName", "url", "port", "pid", "path", "type");
  fc.assert(
    fc.property(entries, fields, fc.oneof(fc.jsonValue(), fc.integer()), (entry, field, value) => {
      const parsed = parse({ ...entry, [field]: value });
      if (typeof parsed === "string")
        return parsed.includes(`"${field}"`) || (field === "url" && /loopback/.test(parsed));
      expect(Number.isInteger(parsed.port) && parsed.port > 0 && parsed.port < 65_536).toBe(true);
      expect(parsed.pid).toBeGreaterThanOrEqual(0);
      expect(parsed.path).not.toContain("\0");
    }),
    { numRuns: 500 },
  );
});

test("a URL that only looks like loopback is refused", () => {
  const disguises = [
    (host) => `http://${host}`,
    (host) => `http://localhost.${host}`,
    (host) => `http://127.0.0.1.${host}`,
    (host) => `http://localhost:80@${host}`,
    (host) => `http://${host}/localhost#127.0.0.1`,
  ];
  const hosts = fc.oneof(
    fc.domain(),
    fc.ipV4().filter((address) => !address.startsWith("127.")),
  );
  fc.assert(
    fc.property(entries, hosts, fc.constantFrom(...disguises), (entry, host, disguise) => {
      expect(parse({ ...entry, url: disguise(host) })).toBe("its URL is not on loopback");
    }),
  );
});
