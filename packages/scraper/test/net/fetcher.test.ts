import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { Fetcher, retryAfterMs } from "../../src/net/fetcher.ts";
import { hostGates } from "../../src/net/host-gate.ts";
import { reply, serveSite } from "../support/site.ts";

async function fetchFrom(routes, timeoutSeconds = 60) {
  const site = await serveSite(routes);
  const fetcher = new Fetcher({
    beganPrivate: true,
    gates: hostGates(2),
    timeoutSeconds,
    signal: new AbortController().signal,
  });
  onTestFinished(() => fetcher.close());
  return { site, get: async (path) => String((await fetcher.get(new URL(path, site.origin))).body) };
}

const inTurn =
  (...handlers) =>
  (request, response) =>
    (handlers.length > 1 ? handlers.shift() : handlers[0])(request, response);

test.each([
  ["gzip", gzipSync],
  ["br", brotliCompressSync],
  ["deflate", deflateSync],
  ["deflate", deflateRawSync],
])("a body in %s is unpacked", async (encoding, pack) => {
  const { get } = await fetchFrom({ "/": reply(200, { "content-encoding": encoding }, pack("text")) });
  expect(await get("/")).toBe("text");
});

test("a server error or a cut connection is tried again", async () => {
  const cut = (_, response) => response.writeHead(200, { "content-length": 9 }).write("par", () => response.destroy());
  const { get } = await fetchFrom({ "/": inTurn(reply(502), cut, reply(200, {}, "whole")) });
  expect(await get("/")).toBe("whole");
});

test("Retry-After holds back every request to the host", async () => {
  const { site, get } = await fetchFrom({
    "/a": inTurn(reply(429, { "retry-after": 1 }), reply(200, {}, "a")),
    "*": "other",
  });
  const first = get("/a");
  // The 429 may still be on its way while the first of these are answered.
  while (site.hits("/a") < 2) await get("/other");
  expect(await first).toBe("a");
  const times = site.requests.map(({ at }) => at);
  expect(Math.max(...times.slice(1).map((at, before) => at - times[before]))).toBeGreaterThan(500);
  const [refused, retried] = site.requests.filter(({ path }) => path === "/a");
  expect(retried.at - refused.at).toBeGreaterThanOrEqual(990);
});

test("Retry-After may be a date", () => {
  expect(retryAfterMs(new Date(7000).toUTCString(), 2000)).toBe(5000);
  expect(retryAfterMs("soon")).toBeUndefined();
});

test("no more requests are in flight than the host's limit", async () => {
  const held = [];
  const { get } = await fetchFrom({ "*": (_, response) => held.push(response) });
  const all = Promise.all([1, 2, 3, 4, 5].map((number) => get(`/${number}`)));
  for (const [at, arrived] of [2, 3, 4, 5, 5].entries()) {
    await expect.poll(() => held.length).toBe(arrived);
    held[at].end();
  }
  await all;
});

test("a body that trickles for ever is given up", async () => {
  const { get } = await fetchFrom({ "/": (_, response) => response.writeHead(200).write("a") }, 1.5);
  await expect(get("/")).rejects.toThrow("it did not end within 1.5 s");
});
