import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { folderWith, json, object, projectWith, serverWith, spec, text, tiny } from "../support/project.ts";

const remote = (url, headers, settings) =>
  projectWith({}, { root: undefined, discover: undefined, specs: { api: { url, headers } }, ...settings });

async function specServer() {
  const state = { body: JSON.stringify(tiny("first")), etag: '"1"' };
  const server = await serverWith((request, response) => {
    if (request.headers["if-none-match"] === state.etag) response.writeHead(304).end();
    else response.writeHead(200, { etag: state.etag }).end(state.body);
  });
  return { ...server, state };
}

test("a URL is fetched with its headers, revalidated, and an edit shows in the next answer", async () => {
  const { url, state, requests } = await specServer();
  const { names } = remote(url, { "x-key": "secret" });
  expect(await names()).toEqual(["first"]);
  expect(await names()).toEqual(["first"]);
  expect(requests[1].headers).toMatchObject({ "x-key": "secret", "if-none-match": '"1"' });
  Object.assign(state, { body: JSON.stringify(tiny("second")), etag: '"2"' });
  expect(await names()).toEqual(["second"]);
});

test("after a restart, a server that is broken or gone is stood in for by the copy on disk, with a note", async () => {
  const { url, state, close } = await specServer();
  const { cacheFolder } = folderWith();
  const restart = () => remote(url, {}, { cacheFolder }).search("");
  expect((await restart()).notes).toBeUndefined();
  Object.assign(state, { body: "<html>Log in</html>", etag: '"2"' });
  expect(await restart()).toMatchObject({ data: [{ name: "first" }], notes: [expect.stringContaining("HTML")] });
  await close();
  expect(await restart()).toMatchObject({
    data: [{ name: "first" }],
    notes: [expect.stringMatching(/cannot be reached.*stale/)],
  });
});

test("a copy from a newer release is refused and left as it is", async () => {
  const { url, close } = await specServer();
  const { cacheFolder } = folderWith();
  await remote(url, {}, { cacheFolder }).search("");
  const file = join(cacheFolder, readdirSync(cacheFolder)[0]);
  writeFileSync(file, '{"version":2}\nnew');
  expect(await remote(url, {}, { cacheFolder }).names()).toEqual(["first"]);
  await close();
  await expect(remote(url, {}, { cacheFolder }).search("")).rejects.toThrow("newer Docent");
  expect(readFileSync(file, "utf8")).toBe('{"version":2}\nnew');
});

test("a refusal names the status and hides the URL's secrets, and the source recovers", async () => {
  let status = 401;
  const { url, requests } = await serverWith((_, response) =>
    response.writeHead(status).end(JSON.stringify(tiny("a"))),
  );
  const { sources, names } = remote(`${url.replace("//", "//ann:hunter2@")}/api.json?token=hunter2`);
  const [source] = await sources();
  expect(source.error).toContain("HTTP 401");
  expect(JSON.stringify(source)).not.toContain("hunter2");
  expect(requests[0].headers.authorization).toBe(`Basic ${btoa("ann:hunter2")}`);
  status = 200;
  expect(await names()).toEqual(["a"]);
});

test("a compressed spec is read, and one that unpacks past the size limit is refused", async () => {
  const bomb = Buffer.concat(Array(129).fill(gzipSync(Buffer.alloc(2 ** 20))));
  const { url } = await serverWith((request, response) => {
    response
      .writeHead(200, { "content-encoding": "gzip" })
      .end(request.url === "/huge" ? bomb : gzipSync(JSON.stringify(tiny("packed"))));
  });
  expect(await remote(url).names()).toEqual(["packed"]);
  await expect(remote(`${url}/huge`).names()).rejects.toThrow("128 MB");
});

test("headers do not follow a redirect to another origin", async () => {
  const other = await specServer();
  const { url } = await serverWith((_, response) => response.writeHead(302, { location: other.url }).end());
  expect(await remote(url, { "x-key": "secret" }).names()).toEqual(["first"]);
  expect(other.requests[0].headers["x-key"]).toBeUndefined();
});

test("a URL's references reach its own origin, and neither another nor the disk", async () => {
  const other = await serverWith((_, response) => response.end(JSON.stringify(object({ foreign: text }))));
  const local = pathToFileURL(folderWith().write("a.json", object({ local: text }))).href;
  const fields = {
    own: { $ref: "types/own.json" },
    far: { $ref: other.url },
    hop: { $ref: "/hop" },
    disk: { $ref: local },
  };
  const bodies = {
    "/v1/api.json": spec(
      { "/a": { get: { responses: { 200: json(object(fields)) } } } },
      {},
      { servers: [{ url: "/base" }] },
    ),
    "/v1/types/own.json": object({ near: text }),
  };
  const { url } = await serverWith((request, response) => {
    if (request.url === "/hop") response.writeHead(302, { location: other.url });
    response.end(JSON.stringify(bodies[request.url]));
  });
  const page = await remote(`${url}/v1/api.json`).endpoint("GET /a");
  expect(page).toContain("near?: string");
  expect(page).toContain(`Server: ${url}/base`);
  expect(page).not.toMatch(/foreign|local\?/);
  expect(other.requests).toEqual([]);
});
