import { readEmbeddingsStatus } from "@docent/common/settings/embeddings-status";
import { expect, test } from "vitest";
import { normalize } from "../../src/vectors.ts";
import { open, scratchPaths } from "../support/scratch.ts";
import { startService, vectorOf } from "../support/service.ts";

const texts = Array.from({ length: 100 }, (_, index) => `text ${index}`);
const expected = (inputs, model = 1) => inputs.map((input) => normalize(Float32Array.from(vectorOf(input, model))));

async function connect(provider, options = {}, config = {}) {
  const [service, paths] = [await startService(options), scratchPaths()];
  const settings = { provider, url: service.url, ...config };
  const embeddings = open(settings, { paths });
  return {
    service,
    embeddings,
    embedder: await embeddings.settled(),
    shared: () => readEmbeddingsStatus(paths, settings),
  };
}

test.each(["tei", "openai"])("%s gives unit vectors in order, within the default limits", async (provider) => {
  const { service, embedder } = await connect(provider, {}, { model: "m", apiKey: "key\n" });
  expect(embedder.dimensions).toBe(24);
  expect(await embedder.embed(texts)).toEqual(expected(texts));
  await embedder.embed([...Array(32).fill("\u0001".repeat(100_000)), "half a pair \ud83d"]);
  for (const request of service.requests) {
    const body = provider === "tei" ? { truncate: true } : { model: "m" };
    expect(request).toMatchObject({ status: 200, body, headers: { authorization: "Bearer key" } });
  }
});

test.each(["/", "/v1", "/v1/", "/v1/embeddings"])("an openai url may end in %s", async (end) => {
  const { url } = await startService();
  expect(await open({ provider: "openai", url: url + end }).settled()).toBeDefined();
});

test("a blank text gets a zero vector", async () => {
  const { embedder } = await connect("tei");
  expect(await embedder.embed(["", "a", " \n"])).toEqual([
    new Float32Array(24),
    ...expected(["a"]),
    new Float32Array(24),
  ]);
});

test.each([
  [413, 5],
  [422, 1],
])("a batch refused with %i is split, and the limit of %i is kept", async (batchStatus, maxBatch) => {
  const { service, embedder } = await connect("tei", { batchStatus, maxBatch });
  expect(await embedder.embed(texts)).toEqual(expected(texts));
  service.requests.length = 0;
  await embedder.embed(texts);
  expect(new Set(service.requests.map(({ status }) => status))).toEqual(new Set([200]));
});

test("a text too long for the model is shortened, and batches stay large", async () => {
  const { service, embedder } = await connect("openai", { maxLength: 300 });
  expect(await embedder.embed(["a", "x".repeat(1000), "b"])).toEqual(expected(["a", "x".repeat(250), "b"]));
  service.requests.length = 0;
  await embedder.embed(texts);
  expect(service.requests).toHaveLength(4);
});

test("overload is waited out, and becomes an outage only if it lasts", async () => {
  const { service, embeddings, embedder } = await connect("tei");
  service.busy = 3;
  expect(await embedder.embed(["a"])).toEqual(expected(["a"]));
  expect(embeddings.current()).toBe(embedder);
  service.busy = Number.POSITIVE_INFINITY;
  await expect(embedder.embed(["a"])).rejects.toThrow("429");
  await expect.poll(() => embeddings.status().state).toBe("unavailable");
});

test("an outage is announced, and the same model comes back by itself", async () => {
  const { service, embeddings, embedder, shared } = await connect("tei");
  const seen = [];
  embeddings.onChange((next) => seen.push(next?.id));
  service.down = true;
  await expect(embedder.embed(["a"])).rejects.toThrow();
  await expect.poll(shared).toMatchObject({ state: "unavailable", detail: expect.stringContaining(service.url) });
  expect(embeddings.current()).toBeUndefined();
  service.down = false;
  await expect.poll(() => seen).toEqual([undefined, embedder.id]);
  expect(shared().state).toBe("ready");
});

test("a service that starts late is picked up", async () => {
  const { service, embeddings, embedder } = await connect("openai", { down: true });
  expect(embedder).toBeUndefined();
  service.down = false;
  await expect.poll(embeddings.current).toBeDefined();
});

test("another model behind the same name and size gets another id, and none of its vectors the old one", async () => {
  const { service, embeddings, embedder } = await connect("tei");
  expect((await connect("tei")).embedder.id).toBe(embedder.id);
  service.model = 2;
  await expect(embedder.embed(["a"])).rejects.toThrow("another model");
  await expect.poll(() => embeddings.current()?.id ?? embedder.id).not.toBe(embedder.id);
  expect(await embeddings.current().embed(["a"])).toEqual(expected(["a"], 2));
});

test("a service that hangs is found out, though every caller gives up first", async () => {
  const service = await startService();
  const embeddings = open({ provider: "tei", url: service.url }, { timings: { check: 200 } });
  await expect.poll(embeddings.current).toBeDefined();
  const embedder = embeddings.current();
  service.override = () => {};
  await expect(embedder.embed(["a"], AbortSignal.timeout(1))).rejects.toThrow(/abort/);
  expect(embeddings.current()).toBe(embedder);
  await expect.poll(() => embeddings.status().detail).toMatch(/timeout/);
});

test.each([401, 500])("a key that the service echoes in a %i is in no error or status", async (status) => {
  const { service, embedder, shared } = await connect("openai", {}, { apiKey: 'sk-"secret' });
  service.override = (answer, { headers }) => answer(status, { error: `bad ${headers.authorization}` });
  const { message } = await embedder.embed(["a"]).catch((error) => error);
  await expect.poll(() => shared().detail).toContain(`answered ${status}`);
  expect(message + shared().detail).not.toContain("secret");
});

test.each([[[[1, 2]]], [{ hello: "world" }]])("the answer %j is refused", async (reply) => {
  const { embeddings } = await connect("tei", { override: (answer) => answer(200, reply) });
  expect(embeddings.status().detail).toContain("not one vector for each text");
});

test("a service with no url names the setting", async () => {
  const embeddings = open({ provider: "tei" });
  await embeddings.settled();
  expect(embeddings.status().detail).toContain('"embeddings.url"');
});

test("the provider none is off at once", async () => {
  const embeddings = open({ provider: "none" });
  expect(embeddings.status().state).toBe("off");
  expect(await embeddings.settled()).toBeUndefined();
});
