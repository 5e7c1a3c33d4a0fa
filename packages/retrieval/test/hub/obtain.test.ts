import { once } from "node:events";
import { mkdirSync, readdirSync, truncateSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { writeAtomic } from "@docent/common/files";
import { readEmbeddingsStatus } from "@docent/common/settings/embeddings-status";
import { expect, test, vi } from "vitest";
import { startHub } from "../support/hub.ts";
import { listen, open, SOON, scratchPaths } from "../support/scratch.ts";
import { axes, safetensors, tinyModel, tokenizerOf, WORDS, wordsIn } from "../support/tiny-model.ts";

const config = { provider: "static", model: "acme/tiny" };
const stored = (paths) => readdirSync(join(paths.data, "models/acme--tiny"));
const SMALL_FILES = tinyModel()["config.json"].length + tinyModel()["tokenizer.json"].length;
const halfWay = (paths) => expect.poll(() => readEmbeddingsStatus(paths, config).receivedBytes).toBe(SMALL_FILES + 100);
const wordsOf = async (embedder, text) => wordsIn((await embedder.embed([text]))[0]);

test("several daemons share one download, see its progress, and never ask again", async () => {
  const [hub, paths] = [await startHub(), scratchPaths()];
  hub.holdAfter = 100;
  const daemons = [1, 2, 3].map(() => open(config, { paths, env: hub.env }));
  await halfWay(paths);
  const totalBytes = SMALL_FILES + hub.files["model.safetensors"].length;
  for (const daemon of daemons) await expect.poll(daemon.status).toMatchObject({ state: "downloading", totalBytes });
  expect(daemons[0].current()).toBeUndefined();
  await expect(daemons[0].settled(AbortSignal.timeout(1))).rejects.toThrow();

  hub.release();
  for (const daemon of daemons) expect(await wordsOf(await daemon.settled(), "cat")).toEqual({ cat: 1 });
  expect(await open(config, { paths, env: hub.env }).settled()).toBeDefined();
  expect(hub.requests).toHaveLength(4);
  expect(stored(paths)).toEqual(["v1"]);
  expect(readEmbeddingsStatus(paths, config).state).toBe("ready");
});

test("a download that a killed process left is made again, and its old files are cleared away", async () => {
  const [hub, paths] = [await startHub(), scratchPaths()];
  const left = join(paths.data, "models/acme--tiny/partial-0-old");
  mkdirSync(left, { recursive: true });
  utimesSync(left, 1, 1);
  writeAtomic(
    join(paths.state, "embeddings.json"),
    JSON.stringify({ version: 1, ...config, state: "downloading", updatedAt: 1 }),
  );
  expect(await wordsOf(await open(config, { paths, env: hub.env }).settled(), "dog")).toEqual({ dog: 1 });
  expect(stored(paths)).toEqual(["v1"]);
});

test("a file that is announced as over 2 GB is refused", async () => {
  const hub = await listen((_, response) => response.writeHead(200, { "content-length": 2 ** 31 + 1 }).write("{"));
  const embeddings = open(config, { env: { HF_ENDPOINT: hub.url } });
  await embeddings.settled();
  expect(embeddings.status().detail).toContain("over the limit of 2 GB");
});

test("a download that is stopped is begun anew by the next daemon", async () => {
  const [hub, paths] = [await startHub(), scratchPaths()];
  hub.holdAfter = 100;
  const first = open(config, { paths, env: hub.env });
  await halfWay(paths);
  first.close();
  expect(readEmbeddingsStatus(paths, config).state).toBe("absent");
  hub.holdAfter = undefined;
  hub.files["model.safetensors"] = safetensors({ embeddings: ["I8", axes(-1)] });
  expect(await wordsOf(await open(config, { paths, env: hub.env }).settled(), "cat")).toEqual({ cat: -1 });
});

test("a download whose status has gone silent no longer shows as running", async () => {
  const [hub, paths] = [await startHub(), scratchPaths()];
  hub.holdAfter = 100;
  open(config, { paths, env: hub.env });
  await halfWay(paths);
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
  const { state } = readEmbeddingsStatus(paths, config);
  clock.mockRestore();
  expect(state).toBe("absent");
});

test("a connection that breaks is tried again", async () => {
  const [hub, paths] = [await startHub(), scratchPaths()];
  hub.holdAfter = 100;
  const embeddings = open(config, { paths, env: hub.env, timings: { hubUnreachable: SOON } });
  await halfWay(paths);
  hub.holdAfter = undefined;
  hub.hangUp();
  await expect.poll(embeddings.current).toBeDefined();
  expect(stored(paths)).toEqual(["v1"]);
});

test("a downloaded model that is damaged later is downloaded again", async () => {
  const [hub, paths] = [await startHub(), scratchPaths()];
  await open(config, { paths, env: hub.env }).settled();
  truncateSync(join(paths.data, "models/acme--tiny/v1/model.safetensors"), 100);
  await expect.poll(open(config, { paths, env: hub.env }).current).toBeDefined();
  expect(hub.downloads()).toHaveLength(2);
});

test("a stalled download fails, and is tried again", async () => {
  const hub = await startHub();
  hub.holdAfter = 100;
  const timings = { stall: 500, hubUnreachable: { first: 1500, longest: 1500 } };
  const embeddings = open(config, { env: hub.env, timings });
  expect(await embeddings.settled()).toBeUndefined();
  expect(embeddings.status().detail).toContain("sent nothing for 0.5 s");
  hub.holdAfter = undefined;
  await expect.poll(embeddings.current).toBeDefined();
});

test.each([403, 503])("a %i is reported, and the next daemon tries again", async (status) => {
  const [hub, paths] = [await startHub(), scratchPaths()];
  hub.status = status;
  const first = open(config, { paths, env: hub.env });
  expect(await first.settled()).toBeUndefined();
  expect(first.status().detail).toContain(`answered ${status}`);
  hub.status = 200;
  expect(await open(config, { paths, env: hub.env }).settled()).toBeDefined();
  await expect.poll(first.current).toBeDefined();
  expect(hub.downloads()).toHaveLength(1);
});

test("the token goes to the hub alone, and into no file", async () => {
  const [hub, paths] = [await startHub(), scratchPaths()];
  const env = { ...hub.env, HF_TOKEN: "hf_secret" };
  hub.corrupt = true;
  await open(config, { paths, env }).settled();
  expect(hub.requests.map(({ authorization }) => authorization)).toEqual([
    ...Array(3).fill("Bearer hf_secret"),
    undefined,
  ]);
  expect(JSON.stringify(readEmbeddingsStatus(paths, config))).not.toContain("hf_secret");
});

test("weights that fail their checksum are never used, and are fetched again whole", async () => {
  const hub = await startHub();
  hub.corrupt = true;
  const embeddings = open(config, { env: hub.env, timings: { hubUnreachable: SOON } });
  await expect.poll(() => hub.downloads().length).toBeGreaterThan(1);
  expect(embeddings.current()).toBeUndefined();
  hub.corrupt = false;
  await expect.poll(embeddings.current).toBeDefined();
});

test.each([
  ["a transformer", { "config.json": '{"num_hidden_layers": 6}' }, /not a static.*"tei" or "openai"/, 0],
  ["a model with no weights", { "model.safetensors": undefined }, /no such model, or it lacks/, 0],
  ["a mismatched tokenizer", { "tokenizer.json": JSON.stringify(tokenizerOf(WORDS.slice(0, 3))) }, /has 3 tokens/, 1],
])("%s is refused with the reason, and is not installed", async (_, files, reason, downloads) => {
  const [hub, paths] = [await startHub(tinyModel(files)), scratchPaths()];
  const embeddings = open(config, { paths, env: hub.env });
  expect(await embeddings.settled()).toBeUndefined();
  expect(embeddings.status().detail).toMatch(reason);
  expect(hub.downloads()).toHaveLength(downloads);
  expect(stored(paths)).not.toContain("v1");
});

test("a static model in the layout of sentence-transformers is downloaded", async () => {
  const hub = await startHub({
    "config_sentence_transformers.json": "{}",
    "0_StaticEmbedding/tokenizer.json": tinyModel()["tokenizer.json"],
    "0_StaticEmbedding/model.safetensors": safetensors({ "embedding.weight": ["F32", axes()] }),
  });
  expect(await wordsOf(await open(config, { env: hub.env }).settled(), "fish")).toEqual({ fish: 1 });
});

test("HF_HUB_OFFLINE stops every request", async () => {
  const hub = await startHub();
  const embeddings = open(config, { env: { ...hub.env, HF_HUB_OFFLINE: "1" } });
  await embeddings.settled();
  expect(embeddings.status().detail).toContain("HF_HUB_OFFLINE");
  expect(hub.requests).toEqual([]);
});

// Only the stand-in proxies, which connect to nothing by name, ever see the host in these tests.
test("the hub is reached through the user's proxy", async () => {
  const [files, hosts] = [tinyModel(), new Set()];
  const proxy = await listen(({ url }, response) => {
    hosts.add(new URL(url).host);
    response.end(files[url.split("/").pop()]);
  });
  expect(
    await open(config, { env: { HF_ENDPOINT: "http://hub.invalid", HTTP_PROXY: proxy.url } }).settled(),
  ).toBeDefined();
  expect([...hosts]).toEqual(["hub.invalid"]);
});

test("an https hub is asked for by tunnel, and a proxy that never answers is given up", async () => {
  const proxy = await listen(() => {});
  const env = { HF_ENDPOINT: "https://hub.invalid", https_proxy: proxy.url.replace("http://", "me:secret@") };
  const embeddings = open(config, { env, timings: { stall: 500, hubUnreachable: SOON } });
  const [request, socket] = await once(proxy.server, "connect");
  expect(request).toMatchObject({
    url: "hub.invalid:443",
    headers: { "proxy-authorization": `Basic ${btoa("me:secret")}` },
  });
  await once(socket.resume(), "end");
  socket.destroy();
  await embeddings.settled();
  expect(JSON.stringify(embeddings.status())).not.toContain("secret");
});
