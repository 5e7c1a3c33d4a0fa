import { documentationReply, searchReply, sourcesReply } from "@docent/common/api-routes";
import { expect, onTestFinished, test } from "vitest";
import { startDaemon } from "../support/daemon.ts";
import { folderWith, SHOP, serverWith, tiny } from "../support/project.ts";

async function daemonWith(settings = { root: SHOP, discover: SHOP }) {
  const daemon = await startDaemon(settings, folderWith().root);
  onTestFinished(() => daemon.stop());
  return daemon;
}

test("the routes answer in the shared shapes, to the holder of the token alone", async () => {
  const { get, search } = await daemonWith();
  expect(sourcesReply.parse((await get("/api/config/sources/list")).body).sources).toMatchObject([
    { title: "Shop API" },
  ]);
  const [hit] = searchReply.parse(await search({ query: "place an order" })).data;
  expect((await get(`/api/data/get/endpoint/${hit.id}`)).body).toMatchObject({ id: hit.id, name: hit.name });
  const { body } = await get(`/api/data/get/endpoint/${encodeURIComponent("POST /orders")}`);
  expect(documentationReply.parse(body)).toMatchObject({ id: hit.id, name: "createOrder" });
  for (const token of ["", "wrong"]) expect((await get("/api/data/stats", token)).status).toBe(401);
  for (const [path, status, code] of [
    ["/api/data/search?size=0", 400, "INVALID_INPUT"],
    ["/api/data/search?type=other", 400, "INVALID_INPUT"],
    ["/api/data/get/schema/%E0%A4%A", 404, "RESOURCE_NOT_FOUND"],
    ["/nothing", 404, "RESOURCE_NOT_FOUND"],
  ]) {
    expect(await get(path)).toMatchObject({ status, body: { code } });
  }
});

test("the probe answers while a spec is loading, and a search waits for it", async () => {
  const held = [];
  const { url } = await serverWith((_, response) =>
    held.push(response) > 1 ? response.end(JSON.stringify(tiny("slow"))) : undefined,
  );
  const { get, search } = await daemonWith({ specs: { api: { url } } });
  const found = search({ query: "slow" });
  await expect.poll(() => held.length).toBe(1);
  expect((await get("/api/data/stats")).body).toMatchObject({ loading: true });
  held[0].end(JSON.stringify(tiny("slow")));
  expect((await found).data).toMatchObject([{ name: "slow" }]);
});

test.each([
  ["its stdin closes", (child) => child.stdin.end()],
  ["it gets SIGTERM", (child) => child.kill("SIGTERM")],
])("the daemon ends when %s", async (_, end) => {
  const { child, exited } = await daemonWith();
  end(child);
  expect(await exited).toEqual([0, null]);
});
