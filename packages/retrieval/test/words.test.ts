import fc from "fast-check";
import { expect, test } from "vitest";
import { isStopWord, splitWords, stem } from "../src/words.ts";

test.each([
  ["getHTTPServer_v2", "get http server v 2"],
  ["userIDsFor URLs MAX_SIZE", "user ids for urls max size"],
  ["GET /repos/{owner}/a-b.json", "get repos owner a b json"],
  ["Café cafe\u0301 ÜberGröße", "cafe cafe uber große"],
  ["новыйЗаказ—Docent™", "новый заказ docent"],
  ["获取用户。列ＡＰＩ", "获取 取用 用户 列 api"],
  ["ユーザー 사용자", "ユー ーザ ザー 사용 용자"],
  ["हिन्दी 🙂", "हिन्दी"],
])("%s is split into %s", (text, words) => {
  expect(splitWords(text).join(" ")).toBe(words);
});

test("ASCII loses no letter, and splits the same beside other characters", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."absABS12_ ") }), (text) => {
      expect(splitWords(text).join("")).toBe(text.toLowerCase().replace(/[_ ]/g, ""));
      expect(splitWords(`“${text}”`)).toEqual(splitWords(text));
    }),
    { numRuns: 2000 },
  );
});

test("forms of a word share a stem, and other alphabets are left alone", () => {
  for (const forms of ["create created creating", "repository repositories", "api apis", "id ids", "status statuses"]) {
    expect(new Set(forms.split(" ").map(stem)).size, forms).toBe(1);
  }
  expect(stem("заказы")).toBe("заказы");
});

test("words that tell endpoints apart are not stop words", () => {
  expect(splitWords("how do I get all of the orders").filter((word) => !isStopWord(word))).toEqual([
    "get",
    "all",
    "orders",
  ]);
});
