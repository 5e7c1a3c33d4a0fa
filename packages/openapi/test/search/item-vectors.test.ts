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
