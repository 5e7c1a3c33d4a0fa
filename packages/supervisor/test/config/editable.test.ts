import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { EditableJson } from "../../src/config/editable.ts";

const file = join(process.env.DOCENT_HOME, "edited.json");

test("adding and removing entries keeps every comment and every other entry, in any layout", () => {
  const gap = fc.constantFrom("", " ", "\n  ", "\r\n\t", " /* note */ ", " // note\n");
  const entries = fc.array(fc.tuple(gap, gap), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(entries, gap, fc.boolean(), fc.nat(), (gaps, last, trailingComma, pick) => {
      const members = gaps.map(([before, after], index) => `${before}"k${index}": {"n": ${index}}${after}`);
      const text = `{"servers": {${members.join(",")}${trailingComma ? "," : ""}${last}}}`;
      writeFileSync(file, text);
      const edited = new EditableJson(file);
      const { [`k${pick % gaps.length}`]: _, ...kept } = edited.section("servers");

      edited.remove(["servers", `k${pick % gaps.length}`]);
      expect(edited.section("servers")).toEqual(kept);
      edited.set(["servers", "added"], { n: "new" });
      expect(edited.section("servers")).toEqual({ ...kept, added: { n: "new" } });
      expect(edited.text.match(/note/g)).toEqual(text.match(/note/g));
    }),
    { numRuns: 300 },
  );
});

test("a file that another program changed meanwhile is not overwritten", () => {
  writeFileSync(file, "{}");
  const edited = new EditableJson(file);
  edited.set(["a"], 1);
  writeFileSync(file, '{"theirs": 1}');
  expect(() => edited.save()).toThrow("changed by another program");
});
