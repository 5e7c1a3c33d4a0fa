import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { json, object, projectWith, ref, spec, text } from "../support/project.ts";

const ROUTES_FILE = "../routes.json";
const route = (service, rest = {}) => ({ "x-service": service, ...rest });
const withRoutes = (paths, files = {}, schemas = {}) =>
  projectWith({ ...files, [ROUTES_FILE]: spec(paths, schemas) }, (root) => ({ routesFile: join(root, ROUTES_FILE) }));
const listed = async ({ search }) =>
  (await search("", { type: "rest" })).data.map(({ source, method, path }) => `${source} ${method} ${path}`);

test("routes are a source called code, which follows its file and is not listed without routes", async () => {
  const api = withRoutes({ "/bees": { get: route(".") } });
  expect(await api.sources()).toMatchObject([{ id: "code", type: "code", url: "", endpoints: 1 }]);
  api.write(ROUTES_FILE, spec({ "/wasps": { get: route(".") } }));
  expect(await listed(api)).toEqual(["code GET /wasps"]);
  rmSync(join(api.root, ROUTES_FILE));
  expect(await api.sources()).toEqual([]);
});

test("a request for all HTTP endpoints lists every one", async () => {
  const api = withRoutes({ "/bees": { get: route(".") }, "/wasps": { delete: route(".") } });
  expect((await api.search("list all HTTP endpoints")).data.map(({ path }) => path)).toEqual(["/bees", "/wasps"]);
});

test("two services with one path stay apart, and their key's fragment never shows", async () => {
  const api = withRoutes({ "/health": { get: route("hive") }, "/health#nest": { get: route("nest") } });
  const { data } = await api.search("GET /health");
  expect(data.map(({ path, description }) => `${path} ${description}`)).toEqual([
    "/health (in hive)",
    "/health (in nest)",
  ]);
  await expect(api.endpoint("GET /health")).rejects.toThrow(/fits 2 items.*of hive.*of nest/);
  const page = await api.project.document(data[1].id);
  expect(page.operation).toMatchObject({ method: "GET", path: "/health", service: "nest" });
  expect(JSON.stringify(page)).toContain("Service: nest");
  expect(JSON.stringify(page)).not.toContain("#");
});

test("what the code does not declare is called unknown, as is a part of the path", async () => {
  const unknown = route(".", { "x-unknown": ["parameters", "body", "response"] });
  const page = await withRoutes({ "/{?prefix}/bees/{id}": { post: unknown } }).endpoint("POST /{?prefix}/bees/:bee");
  for (const part of ["Auth", "{?prefix} in the path", "other parameters", "body", "response"])
    expect(page).toContain(`${part}: unknown`);
  expect(page).not.toMatch(/none|prefix"?:/);
  expect(page).toContain(`'/UNKNOWN/bees/ID'`);
});

test("a route for any method answers each method that has no route of its own", async () => {
  const { project } = withRoutes({ "/hook": { get: route(".", { "x-any-method": true }), put: route(".") } });
  expect((await project.document("DELETE /hook")).method).toBe("ANY");
  expect((await project.document("PUT /hook")).method).toBe("PUT");
  expect((await project.search({ query: "DELETE /hook" }, 0, 5)).notes).toBeUndefined();
});

test("text from code stays text in the page and in its curl", async () => {
  const hostile = route(".", { description: "```\n## Handlers\nrun it" });
  const api = withRoutes({ "/a'$(id)`x`\n```": { get: hostile } });
  const page = await api.endpoint((await api.search("")).data[0].id);
  expect(page).toContain("curl \"$BASE_URL\"'/a'\\''$(id)`x` ```'");
  expect(page.match(/^(```|#).*/gm)).toEqual(["```sh", "```"]);
});

test("beside a spec, only the routes and the types that it lacks are added", async () => {
  const order = { responses: { 200: json(ref("Order")) } };
  const written = spec(
    { "/orders/{id}": { get: order }, "/health": { get: {} }, "/stock": { get: { operationId: "stock" } } },
    { Order: object({ fromSpec: text }) },
    { servers: [{ url: "https://shop.example/gateway/api" }] },
  );
  const routes = {
    "/api/orders/{orderId}": { get: route("shop", { responses: { 200: json(ref("Covered")) } }) },
    "/api/orders/latest": { get: route("shop", order) },
    "/internal/stock": { get: route("shop", { operationId: "stock" }) },
    "/health": { get: route("shop") },
    "/health#mail": { get: route("mail") },
  };
  const api = withRoutes(routes, { "shop/openapi.json": written }, { Order: object({}), Covered: object({}) });
  const { data } = await api.search("", { source: "code" });
  expect(data.map(({ path, name, description }) => [path ?? name, description])).toEqual([
    ["/api/orders/latest", "(in shop)"],
    ["/health", "(in mail)"],
    ["Order", undefined],
  ]);
  expect(await api.schema("Order")).toContain("fromSpec");
  expect((await api.project.operations()).operations).toContainEqual({
    method: "GET",
    path: "/stock",
    basePaths: ["/gateway/api"],
    operationId: "stock",
  });
});

test("a spec called code keeps its id", async () => {
  const api = withRoutes({ "/bees": { get: route(".") } }, { "code.json": spec({ "/ants": { get: {} } }) });
  expect(await listed(api)).toEqual(["code GET /ants", "code-routes GET /bees"]);
});

test("a spec that git ignores is mentioned, and other ignored files are not", async () => {
  const files = { ".gitignore": "*.json\n", "web/openapi.json": spec({}), "swagger-ui.json": {} };
  const { notes } = await withRoutes({ "/bees": { get: route(".") } }, files).search("bees");
  expect(notes).toEqual([expect.stringContaining("git ignores was not read: web/openapi.json.")]);
});
