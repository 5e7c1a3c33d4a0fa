import { createServer } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { project } from "../support/project.ts";
import { startService } from "../support/service.ts";

/** A service that knows one thing: an automobile is a car. */
async function embeddingService() {
  const state = { up: true, texts: [] };
  const server = createServer(async (request, response) => {
    const { input } = JSON.parse(Buffer.concat(await request.toArray()).toString());
    if (!state.up) return response.writeHead(401).end("{}");
    state.texts.push(...input);
    const data = input.map((text, index) => ({ index, embedding: /automobile|\bcar\b/.test(text) ? [1, 0] : [0, 1] }));
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ data }));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return { state, embeddings: { provider: "openai", model: "m", url: `http://127.0.0.1:${server.address().port}` } };
}

const FILES = { "a.txt": "start the car", "b.txt": "bake the bread" };

it("finds by meaning once vectors are in, and embeds each chunk once", async () => {
  const { state, embeddings } = await embeddingService();
  const shop = project(FILES);
  const { ask, service, context } = await startService({ embeddings });
  await service.index(shop.path, context());
  expect(await ask(shop, "automobile")).toMatchObject({ files: ["a.txt"], notes: [] });
  shop.write({ "c.txt": "wash the car" });
  await expect.poll(async () => (await ask(shop, "automobile")).files.sort()).toEqual(["a.txt", "c.txt"]);
  expect(state.texts.filter((text) => text === FILES["a.txt"])).toHaveLength(1);
});

it("searches by words during an outage, and says so", async () => {
  const { state, embeddings } = await embeddingService();
  const shop = project(FILES);
  const { ask, service, context } = await startService({ embeddings });
  await service.index(shop.path, context());
  state.up = false;
  expect(await ask(shop, "bread")).toMatchObject({ files: ["b.txt"], notes: [expect.stringMatching(/words alone/)] });
});
