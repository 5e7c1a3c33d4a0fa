import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { BodyTooLarge, readBody } from "../../src/net/body.ts";
import { fetchWith } from "../../src/net/fetch.ts";
import { HttpClient } from "../../src/net/http.ts";
import { followRedirects, MAX_REDIRECTS } from "../../src/net/redirects.ts";

async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return new URL(`http://127.0.0.1:${server.address().port}`);
}

function clientOf(options = {}) {
  const client = new HttpClient({ env: {}, ...options });
  onTestFinished(() => client.close());
  return client;
}

async function echo(request, response) {
  const { method, url, headers } = request;
  response.end(JSON.stringify({ method, url, headers, body: (await request.toArray()).join("") }));
}

test("the proxy gets what is for another machine, and never what is for this one", async () => {
  const proxy = await serve((request, response) => response.end(`proxied ${request.url}`));
  const local = await serve((_, response) => response.end("direct"));
  const fetch = fetchWith(clientOf({ env: { HTTP_PROXY: proxy.host } }));
  expect(await (await fetch("http://docs.example/a")).text()).toBe("proxied http://docs.example/a");
  expect(await (await fetch(local)).text()).toBe("direct");
});

test.each([
  ["as it is sent", {}, Buffer.alloc(2000)],
  ["once it is unpacked", { "content-encoding": "gzip" }, gzipSync(Buffer.alloc(2000))],
])("a body is refused if it is over the limit %s", async (_, headers, body) => {
  const url = await serve((_, response) => response.writeHead(200, headers).end(body));
  const client = clientOf();
  expect(await readBody(await client.send(url), 2000)).toHaveLength(2000);
  await expect(readBody(await client.send(url), 1999)).rejects.toBeInstanceOf(BodyTooLarge);
});

test("silence fails a request, before the headers and after them", async () => {
  const url = await serve((request, response) => request.url === "/begun" && response.write("a"));
  const client = clientOf({ silenceMs: 200 });
  const read = async (path) => readBody(await client.send(new URL(path, url)), 9);
  await expect(read("/")).rejects.toThrow("sent nothing for 0.2 s");
  await expect(read("/begun")).rejects.toThrow("sent nothing for 0.2 s");
});

test("redirects are followed up to the limit", async () => {
  const url = await serve(({ url }, response) => {
    const left = Number(url.slice(1));
    response.writeHead(left > 0 ? 302 : 200, { location: `/${left - 1}` }).end();
  });
  const client = clientOf();
  const follow = (hops) => followRedirects(new URL(`/${hops}`, url), (next) => client.send(next));
  expect((await follow(MAX_REDIRECTS)).url.pathname).toBe("/0");
  await expect(follow(MAX_REDIRECTS + 1)).rejects.toThrow("without end");
});

test("fetch redirects as the standard says, and takes no token to another origin", async () => {
  const other = await serve(echo);
  const url = await serve(({ url }, response) =>
    response.writeHead(Number(url.slice(1)), { location: other.href }).end(),
  );
  const fetch = fetchWith(clientOf());
  const init = { method: "POST", headers: { Authorization: "secret" }, body: new URLSearchParams({ a: "b c" }) };
  const direct = await (await fetch(other, init)).json();
  expect(direct.headers).toMatchObject({ authorization: "secret", "content-type": expect.stringContaining("form") });
  const kept = await (await fetch(new URL("/307", url), init)).json();
  expect([kept.method, kept.body, kept.headers.authorization]).toEqual(["POST", "a=b+c", undefined]);
  expect(await (await fetch(new URL("/302", url), init)).json()).toMatchObject({ method: "GET", body: "" });
  expect((await fetch(new URL("/307", url), { ...init, redirect: "manual" })).status).toBe(307);
});

test.each(["abort", "cancel"])("fetch streams a body, and its connection ends on %s", async (ending) => {
  let closed;
  const url = await serve((_, response) => {
    closed = once(response, "close");
    response.write("event");
  });
  const stop = new AbortController();
  const reader = (await fetchWith(clientOf())(url, { signal: stop.signal })).body.getReader();
  expect(String((await reader.read()).value)).toBe("event");
  if (ending === "cancel") await reader.cancel();
  else {
    stop.abort(new Error("enough"));
    await expect(reader.read()).rejects.toThrow("enough");
  }
  await closed;
});
