import { expect, test, vi } from "vitest";
import { embedEach, embedQuery } from "../src/pipeline.ts";

const embedderOf = (embed) => ({ id: "test", dimensions: 1, embed: vi.fn(embed) });
const lengths = async (texts) => texts.map(({ length }) => Float32Array.of(length));

test("items that fill several batches each get their own vector, in order", async () => {
  const embedder = embedderOf(lengths);
  const items = Array.from({ length: 70 }, (_, index) => index);
  const pairs = [];
  for await (const [item, [length]] of embedEach(embedder, items, (item) => "x".repeat(item)))
    pairs.push([item, length]);
  expect(pairs).toEqual(items.map((item) => [item, item]));
  expect(embedder.embed).toHaveBeenCalledTimes(3);
});

test("a long query is cut", async () => {
  expect(await embedQuery(embedderOf(lengths), "x".repeat(5000))).toEqual(Float32Array.of(2000));
});

test("an embedder that hangs gives no vector, and a caller that gives up gets its own reason", async () => {
  const hanging = embedderOf((_, signal) => new Promise((_, reject) => signal.addEventListener("abort", reject)));
  expect(await embedQuery(hanging, "a")).toBeUndefined();
  const caller = new AbortController();
  const pending = embedQuery(hanging, "a", caller.signal);
  caller.abort(new Error("gave up"));
  await expect(pending).rejects.toThrow("gave up");
});

test("it gives way once after each batch, and not after each item", async () => {
  const [done, doneAtPauses] = [[], []];
  const giveWay = async () => void doneAtPauses.push(done.length);
  for await (const pair of embedEach(embedderOf(lengths), Array(70).fill("x"), String, undefined, giveWay))
    done.push(pair);
  expect(doneAtPauses).toEqual([32, 64, 70]);
});
