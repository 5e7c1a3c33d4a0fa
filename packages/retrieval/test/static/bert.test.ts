import { Tokenizer } from "@huggingface/tokenizers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bertFile, openBertTokenizer } from "../../src/static/bert.ts";
import { tokenizerOf } from "../support/tiny-model.ts";

const words = [
  "[UNK]",
  "a",
  "b",
  "ab",
  "e",
  "A",
  "é",
  "##a",
  "##b",
  "##ab",
  "##e",
  "##B",
  "_",
  ".",
  "—",
  "用",
  "[",
  "]",
];
const added = [
  { id: words.length, content: "[PAD]" },
  { id: words.length + 1, content: "a_b", normalized: true },
  { id: words.length + 2, content: "a_b e", normalized: true },
];
const parts = [..."abeABÉé_.,—“用户 \n\t\0\u00a0\u200b\u0301🙂z", "[PAD]", "[pad]", "A_B", "a_b e", "a".repeat(60)];

test.each([true, false])("it splits any text as the library does (lowercase: %s)", (lowercase) => {
  const file = tokenizerOf(words, added);
  file.normalizer.lowercase = lowercase;
  const library = new Tokenizer(file, {});
  const { split } = openBertTokenizer(bertFile.parse(file));
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...parts), maxLength: 30 }), (text) => {
      expect(split(text)).toEqual(library.encode(text).ids);
    }),
    { numRuns: 1000 },
  );
});

test("an added token that must stand alone is not found inside a word", () => {
  const { split } = openBertTokenizer(
    bertFile.parse(tokenizerOf(words, [{ id: 50, content: "b", single_word: true }])),
  );
  expect(split("ab b")).toEqual([words.indexOf("ab"), 50]);
});
