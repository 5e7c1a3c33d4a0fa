import { expect, test } from "vitest";
import { json, object, projectWith, SHOP, spec, text, tiny } from "../support/project.ts";

const shop = (settings) => projectWith({}, { root: SHOP, discover: SHOP, ...settings });

test("every edit shows in the next answer, even a quick one of the same size", async () => {
  const { write, names } = projectWith({});
  for (let round = 10; round < 40; round++) {
    write("api.json", tiny(`op${round}`));
    expect(await names()).toEqual([`op${round}`]);
  }
});

test.each([['{"openapi": "3.0.0", "paths": {'], [""], ["openap: 3"]])(
  "the edit %j keeps the last good index and says so, until it is mended",
  async (broken) => {
    const { write, search, project } = projectWith({ "api.json": tiny("good") });
    await search("");
    write("api.json", broken);
    const notes = [expect.stringMatching(/last good index: api\.json/)];
    expect(await search("")).toMatchObject({ data: [{ name: "good" }], notes });
    expect(await project.document("good", "rest")).toMatchObject({ notes });
    write("api.json", tiny("mended"));
    expect(await search("")).toEqual({ data: [expect.objectContaining({ name: "mended" })], total: 1 });
  },
);

test("edits to a referenced file show too, and one that breaks it keeps the last good index", async () => {
  const { write, endpoint, search } = projectWith({
    "api.json": spec({ "/a": { get: { responses: { 200: json({ $ref: "pet.json" }) } } } }),
  });
  expect(await endpoint("GET /a")).toContain("does not exist");
  write("pet.json", object({ name: text }));
  expect(await endpoint("GET /a")).toContain("name?: string");
  write("pet.json", "{");
  expect(await endpoint("GET /a")).toContain("name?: string");
  expect((await search("")).notes[0]).toContain("pet.json line 1");
  write("pet.json", "");
  expect(await endpoint("GET /a")).toContain("name?: string");
  expect((await search("")).notes[0]).toContain("pet.json line 1: it is empty");
});

test("ids survive restarts, edits and the arrival of other specs", async () => {
  const idOf = async (files) => (await projectWith(files).search("GET /pets")).data[0].id;
  const edited = spec({
    "/first": { get: {} },
    "/pets": { post: {}, get: { operationId: "renamed", summary: "New" } },
  });
  expect(await idOf({ "v1/api.json": edited, "api.json": tiny("other") })).toBe(
    await idOf({ "v1/api.json": tiny("pets") }),
  );
});

test("a broken source costs only itself", async () => {
  const { search } = projectWith({ "good.json": tiny("good"), "bad.yaml": "openapi: 3.0.0\npaths: [" });
  expect(await search("")).toMatchObject({
    data: [{ name: "good" }],
    notes: [expect.stringContaining("bad.yaml line")],
  });
  await expect(search("", { source: "bad" })).rejects.toMatchObject({ code: "SPEC_INVALID" });
});

test.each([
  "getOrder",
  "get_order",
  "useGetOrder",
  "GET /orders/{orderId}",
  "get /orders/{id}",
  "GET /v1/orders/7",
  "/orders/{orderId}",
])("%s names an endpoint", async (id) => {
  expect(await shop().project.document(id, "rest")).toMatchObject({
    name: "getOrder",
    method: "GET",
    source: "openapi",
  });
});

test("a wrong id gets near misses, the right type, or the candidates", async () => {
  const { endpoint, schema } = shop();
  await expect(endpoint("getOrdr")).rejects.toMatchObject({
    code: "RESOURCE_NOT_FOUND",
    message: expect.stringContaining("Nearest: GET /orders/{orderId} getOrder"),
  });
  await expect(endpoint("PUT /orders")).rejects.toMatchObject({ code: "RESOURCE_NOT_FOUND" });
  await expect(endpoint("Order")).rejects.toThrow('Ask for it with type "schema"');
  await expect(schema("getOrder")).rejects.toThrow('Ask for it with type "endpoint"');
  const twice = shop({ specs: { a: { url: "openapi.yaml" }, b: { url: "openapi.yaml" } } });
  await expect(twice.schema("Order")).rejects.toThrow(/in a;.* in b/);
  expect(await twice.project.document("Order", "schema", "b")).toMatchObject({ source: "b" });
});
