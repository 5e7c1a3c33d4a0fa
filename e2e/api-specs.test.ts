import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, textOf } from "./support/sandbox.ts";
import { sandbox } from "./support/test-sandbox.ts";

const specWith = (operationId) =>
  `openapi: 3.1.0\ninfo: {title: Pets}\npaths:\n  /pets:\n    get: {operationId: ${operationId}}\n`;

async function caller(box, project) {
  const client = await box.connect();
  return (name, args) => client.callTool({ name, arguments: { project, ...args } });
}

test("an agent goes from a sentence to an endpoint, its types and the endpoint that gives its id", async () => {
  const call = await caller(sandbox(), join(ROOT, "examples/shop"));
  const [hit] = (await call("search", { query: "look up an order" })).structuredContent.results;
  expect(hit).toMatchObject({ name: "getOrder", type: "endpoint", method: "GET", path: "/orders/{orderId}" });

  const page = await call("get_documentation", { type: "endpoint", id: hit.id });
  expect(textOf(page)).toContain("`orderId` comes from `POST /orders`");
  expect(textOf(page)).toContain("curl 'https://api.shop.example/v1/orders/ord_1001'");
  expect(textOf(page)).not.toContain("## Related");

  const { relatedTypes, relatedEndpoints } = page.structuredContent;
  expect(textOf(await call("get_documentation", { type: "schema", id: relatedTypes[0].id }))).toContain("# Order\n");
  expect(textOf(await call("get_documentation", { type: "endpoint", id: relatedEndpoints[0].id }))).toContain(
    "# createOrder\n",
  );
  expect(textOf(await call("get_documentation", { type: "schema", id: "createOrder.body.shipTo" }))).toContain(
    "postcode?",
  );
});

test("edits show at once, a breaking one keeps the last good index, and after a restart it is an error", async () => {
  const box = sandbox();
  const file = box.write("pets/api.yaml", specWith("listPets"));
  const call = await caller(box, file);
  const search = () => call("search", { query: "pets" });
  const [{ id }] = (await search()).structuredContent.results;
  box.write(file, specWith("browsePets"));
  expect((await search()).structuredContent.results).toMatchObject([{ id, name: "browsePets" }]);

  box.write(file, `${specWith("browsePets")}  /broken: a: b\n`);
  expect(textOf(await search())).toMatch(/browsePets.*last good index.*api\.yaml line 6/s);
  await box.cli(["stop"]);
  expect(textOf(await search())).toMatch(/^SPEC_INVALID: .*api\.yaml line 6/);
});

test("a spec at a URL is fetched with its headers, and served from disk when its server is gone", async () => {
  const server = createServer((request, response) => {
    response.writeHead(request.headers.authorization === "Bearer s3cret" ? 200 : 401).end(specWith("listPets"));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const pets = {
    url: `http://127.0.0.1:${server.address().port}/api`,
    headers: { Authorization: "Bearer ${PETS_TOKEN}" },
  };
  const box = sandbox({ config: { projects: [{ name: "zoo", specs: { pets } }] }, env: { PETS_TOKEN: "s3cret" } });
  box.onClose(() => server.close());
  const call = await caller(box, "zoo");
  expect((await call("search", { query: "pets" })).structuredContent.results).toMatchObject([{ source: "pets" }]);

  await box.cli(["stop"]);
  server.close().closeAllConnections();
  expect((await call("search", { query: "pets" })).structuredContent).toMatchObject({
    results: [{ name: "listPets" }],
    notes: [expect.stringContaining("cached copy")],
  });
});
