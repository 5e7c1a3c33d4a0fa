import { openEmbeddings } from "@docent/retrieval/embeddings";
import { expect, test } from "vitest";
import { docentPaths } from "../../../common/src/paths.ts";
import { ItemVectors } from "../../src/search/item-vectors.ts";
import { projectWith, serverWith, spec } from "../support/project.ts";

const api = (summary) =>
  spec({
    "/a": { get: { operationId: "felines", summary: "List cats" } },
    "/b": { get: { operationId: "b", summary } },
  });

test("search is lexical until vectors come, finds by meaning then, and outlives the service", async () => {
  let isUp = true;
  const service = await serverWith((_, response) => {
    const { input } = JSON.parse(service.requests.at(-1).body);
    const data = input.map((text, index) => ({ index, embedding: /cats|kitten/.test(text) ? [1, 0] : [0, 1] }));
    response.writeHead(isUp ? 200 : 400).end(JSON.stringify({ data }));
  });
  const config = { provider: "openai", url: service.url, model: "test" };
  const { names, project, write } = projectWith(
    { "api.json": api("List dogs") },
    {},
    (signal) =>
      new ItemVectors(
        () => openEmbeddings(config, docentPaths()),
        signal,
        () => {},
      ),
  );
  expect(await names("kitten")).toEqual([]);
  // A file that was read just after it was written is read once more, and its vectors are then made again.
  await expect.poll(() => names("kitten")).toEqual(["felines"]);

  service.requests.length = 0;
  write("api.json", api("List horses"));
  await project.refresh();
  await expect.poll(() => project.stats().vectors).toBe(true);
  const sent = service.requests.map(({ body }) => body).join();
  expect(sent).toContain("horses");
  expect(sent).not.toContain("cats");

  isUp = false;
  expect(await names("horses")).toEqual(["b"]);
});

test("a word stands for the spec's word that the model puts near it, among a query's first 32 words", async () => {
  const service = await serverWith((_, response) => {
    const { input } = JSON.parse(service.requests.at(-1).body);
    // Only single words have a meaning here, so that closeness of whole texts explains no result.
    const embeddingOf = (text) => (/^(boats|ships)$/.test(text) ? [1, 0] : [0, 0]);
    response.end(JSON.stringify({ data: input.map((text, index) => ({ index, embedding: embeddingOf(text) })) }));
  });
  const open = () => openEmbeddings({ provider: "openai", url: service.url, model: "test" }, docentPaths());
  const { names } = projectWith(
    { "api.json": api("List ships") },
    {},
    (signal) => new ItemVectors(open, signal, () => {}),
  );
  await expect.poll(() => names("boats")).toEqual(["b"]);
  const padding = Array.from({ length: 32 }, (_, n) => "z".repeat(n + 3));
  await expect.poll(() => names(`${padding.slice(1).join(" ")} boats`)).toEqual(["b"]);
  expect(await names(`${padding.join(" ")} boats`)).toEqual([]);
});
