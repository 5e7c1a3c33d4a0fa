import { expect, test } from "vitest";
import { closestTerms } from "../../src/search/close-words.ts";

/** A vocabulary whose words have these cosines with the vector `ASKED`. */
const ASKED = Float32Array.of(1, 0);
const vocabularyOf = (cosines: Record<string, number>) =>
  new Map(Object.entries(cosines).map(([word, cosine]) => [word, Float32Array.of(cosine, Math.sqrt(1 - cosine ** 2))]));
const termsNear = (word, cosines) => closestTerms(word, ASKED, vocabularyOf(cosines)).map(({ term }) => term);

test("a word has three close terms at most, and its own forms are not among them", () => {
  const far = Object.fromEntries([..."abcdefghijklmnop"].map((letter) => [letter, 0]));
  const near = { boats: 1, raft: 0.7, ship: 0.9, yacht: 0.8, kayak: 0.6 };
  expect(termsNear("boat", { ...far, ...near })).toEqual(["ship", "yacht", "raft"]);
});

test("a model that gives every pair a high cosine makes only the outstanding word close", () => {
  expect(termsNear("boat", { desk: 0.8, lamp: 0.81, fork: 0.79, sock: 0.8, ship: 0.92 })).toEqual(["ship"]);
  expect(termsNear("boat", {})).toEqual([]);
});
