import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { partialName, siteName, versionFolder } from "../../src/store/names.ts";
import { formatPartial, readPartial } from "../../src/store/partial.ts";
import { scratchFolder } from "../support/site.ts";

const text = fc.string({ unit: fc.constantFrom(..."aA/\\._-:? é", "..", "%2e", "%2f", "%00", "--", "語".repeat(40)) });

test("every name is one visible path segment that a file system can hold", () => {
  fc.assert(
    fc.property(text, (part) => {
      const url = new URL(`https://a.example/${part}/`).href;
      for (const name of [siteName(url), versionFolder(part), partialName(url, "https://a.example/")]) {
        expect(name).toMatch(/^[^./\\:\0][^/\\:\0]*$/);
        expect(Buffer.byteLength(name)).toBeLessThan(200);
      }
    }),
  );
});

test("different scopes have different names, whatever the file system's case", () => {
  const scopes = ["/", ":8080/", "/8080/", "/a/b/", "/a-b/", "/a_b/", "/a--b/", "/A/b/", "/a//b/", "_8080/", "--a/"];
  const names = scopes.map((rest) => siteName(`https://docs.example${rest}`).toLowerCase());
  expect(new Set(names).size).toBe(scopes.length);
  expect(names.slice(0, 4)).toEqual(["docs.example", "docs.example_8080", "docs.example--8080", "docs.example--a--b"]);
});

test("any title survives the front matter", () => {
  const file = join(scratchFolder(), "page.md");
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."a\"':#\\\n\u2028", "---") }), (title) => {
      const page = { url: "https://a.example/#/x", title, body: "---\nText" };
      writeFileSync(file, formatPartial(page));
      expect(readPartial(file)).toEqual(page);
    }),
  );
});

test("a partial that an editor saved in its own way reads the same", () => {
  const file = join(scratchFolder(), "page.md");
  writeFileSync(
    file,
    Buffer.from("\ufeff--- \r\ntitle: 'It''s é'\r\nurl: https://a.example/\r\n---\r\nText\r\n", "utf16le"),
  );
  expect(readPartial(file)).toEqual({ url: "https://a.example/", title: "It's é", body: "Text" });
});
