import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { docentPaths } from "@docent/common/paths";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Rows } from "../../src/static/rows.ts";
import { open, scratchFolder } from "../support/scratch.ts";
import { axes, safetensors, tinyModel, tokenizerOf, WORDS, wordsIn } from "../support/tiny-model.ts";

const openFolder = (files) => open({ provider: "static", model: scratchFolder(tinyModel(files)) });
const wordsOf = async (files, text) => wordsIn((await (await openFolder(files).settled()).embed([text]))[0]);
const weights = (tensors) => ({ "model.safetensors": safetensors(tensors) });

test.each([
  ["F32", 0.5],
  ["F64", 2],
  ["I8", 100],
  ["F16", 0x3c00],
])("%s weights give the unit mean of the known tokens", async (dtype, length) => {
  const words = await wordsOf(weights({ embeddings: [dtype, axes(length)] }), "Cats zebra CAT\ncafé");
  expect(words).toEqual({ cat: 0.82, "##s": 0.41, cafe: 0.41 });
});

test("half-precision numbers keep their sign, fraction and smallest values", async () => {
  const rows = axes().with(1, [0, 0x4200, 0xc400, 0, 0, 0, 0]).with(2, [0, 0x0300, 0x0400, 0, 0, 0, 0]);
  const files = weights({ embeddings: ["F16", rows] });
  expect(await wordsOf(files, "cat")).toEqual({ cat: 0.6, dog: -0.8 });
  expect(await wordsOf(files, "dog")).toEqual({ cat: 0.6, dog: 0.8 });
});

test("weights go by token and rows by mapping", async () => {
  const files = weights({
    embeddings: ["F32", axes().slice(1, 3)],
    mapping: ["I64", [0, 0, 0, 1, 0, 0, 0]],
    weights: ["F64", [1, 1, 3, 4, 1, 1, 1]],
  });
  expect(await wordsOf(files, "dog fish")).toEqual({ cat: 0.6, dog: 0.8 });
});

test.each([
  ["tokens past max_length", "cat,dog", { cat: 0.71, ",": 0.71 }],
  ["unknown tokens, which count towards it", "? cat,", { cat: 1 }],
  ["characters past max_length median tokens", "   cat dog", { cat: 1 }],
  ["everything in a blank text", " ", {}],
])("it leaves out %s", async (_, text, expected) => {
  expect(await wordsOf({ "config.json": '{"max_length": 2}' }, text)).toEqual(expected);
});

test("a tokenizer of another kind than BERT's works", async () => {
  const model = { type: "Unigram", unk_id: 0, vocab: WORDS.map((word) => [word, -1]) };
  const tokenizer = { ...tokenizerOf(WORDS), normalizer: null, pre_tokenizer: { type: "Whitespace" }, model };
  expect(await wordsOf({ "tokenizer.json": JSON.stringify(tokenizer) }, "catdog 9")).toEqual({
    cat: 0.71,
    dog: 0.71,
  });
});

test("a config that an editor saved with a byte order mark is read", async () => {
  expect(await wordsOf({ "config.json": Buffer.from("\ufeff{}\r\n", "utf16le") }, "cat")).toEqual({ cat: 1 });
});

test("a model's id follows its content, not its folder", async () => {
  const idOf = async (files) => (await openFolder(files).settled()).id;
  expect(await idOf({})).toBe(await idOf({}));
  expect(await idOf({})).not.toBe(await idOf(weights({ embeddings: ["F32", axes().reverse()] })));
  expect(await idOf({})).not.toBe(await idOf({ "tokenizer.json": JSON.stringify(tokenizerOf(WORDS.toReversed())) }));
});

test("a relative folder lies beside config.json, and comes before a hub name", async () => {
  const files = Object.entries(tinyModel()).map(([name, content]) => [`models/tiny/${name}`, content]);
  const paths = docentPaths({ DOCENT_HOME: scratchFolder(Object.fromEntries(files)) });
  expect(await open({ provider: "static", model: "models/tiny" }, { paths }).settled()).toBeDefined();
});

test.each([
  [weights({ "encoder.weight": ["F32", axes()] }), "not a static (model2vec) model"],
  [{ "model.safetensors": tinyModel()["model.safetensors"].subarray(0, -1) }, "cut short"],
  [{ "model.safetensors": "" }, "cut short"],
  [{ "model.safetensors": "version 1\noid sha256:0\n" }, "git lfs pull"],
  [{ "model.safetensors": "<html>Not found</html>" }, "not a safetensors file"],
  [{ "config.json": "{" }, "config.json is damaged"],
])("an unusable model is reported with its cause (%#)", async (files, cause) => {
  const embeddings = openFolder(files);
  expect(await embeddings.settled()).toBeUndefined();
  expect(embeddings.status()).toMatchObject({ state: "unavailable", detail: expect.stringContaining(cause) });
});

test("weights that are written over become a new model, and never pass for the old", async () => {
  const model = scratchFolder(tinyModel());
  const embeddings = open({ provider: "static", model });
  const old = await embeddings.settled();
  await old.embed(["cat"]);
  writeFileSync(join(model, "model.safetensors"), safetensors({ embeddings: ["F32", axes(-1)] }));
  utimesSync(join(model, "model.safetensors"), 1, 1);
  await expect(old.embed(["dog"])).rejects.toThrow("changed");
  await expect.poll(() => embeddings.current()?.id ?? old.id).not.toBe(old.id);
  expect(wordsIn((await embeddings.current().embed(["cat"]))[0])).toEqual({ cat: -1 });
});

test("a long batch lets other work run, and stops when its caller gives up", async () => {
  const embeddings = openFolder({});
  const embedder = await embeddings.settled();
  await embedder.embed(["cat"]);
  const batch = embedder.embed(Array(1e6).fill("cat dog ".repeat(200)), AbortSignal.timeout(1));
  await expect(batch).rejects.toThrow(/abort/);
  expect(embeddings.current()).toBe(embedder);
});

test("sums are right however small the cache of rows is", () => {
  const embeddings = { shape: [7, 7], readRow: (row, into) => into.set(axes()[row]) };
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 7 }), fc.array(fc.array(fc.nat(6))), (capacity, texts) => {
      const rows = new Rows({ embeddings }, 7, 7, capacity * 7 * 4);
      for (const tokens of texts) {
        expect([...rows.sum(tokens)]).toEqual(WORDS.map((_, id) => tokens.filter((token) => token === id).length));
      }
    }),
  );
});
