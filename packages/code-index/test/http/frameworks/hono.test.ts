import { expect, it } from "vitest";
import { documentIn, routesIn } from "../../support/http.ts";

const HONO = 'import { Hono } from "hono";\n';

it.each([
  [
    "a path that is not known, and middleware in its place",
    {
      "app.ts": `${HONO}import { cors } from "hono/cors";\nnew Hono().get("/a", (c) => 1).put(cors(), (c) => 1).post(process.env.HOOK, (c) => 1);`,
    },
    ["GET /a", "POST {?HOOK}", "PUT /a"],
  ],
  [
    "base paths, mounts and chains",
    {
      "app.ts": `${HONO}import books from "./books";\nexport default new Hono().basePath("/api").route("/v1", books);`,
      "books.ts": `${HONO}function show() {}\nconst books = new Hono().basePath("/books");\nbooks.get("/:id{[0-9]{1,9}}", show).delete((c) => 1);\nbooks.on(["PUT"], "/files/:name{.+}", (c) => 1);\nexport default books;`,
    },
    ["DELETE /api/v1/books/{id}", "GET /api/v1/books/{id} → show", "PUT /api/v1/books/files/{name*}"],
  ],
  ["an optional parameter", { "app.ts": `${HONO}new Hono().all("/a/:b?", (c) => 1);` }, ["ANY /a", "ANY /a/{b}"]],
])("reads %s", async (_, files, routes) => {
  expect(await routesIn(files)).toEqual(routes);
});

it("documents validators and OpenAPI routes from their Zod schemas", async () => {
  const code = `import { createRoute, OpenAPIHono, z } from "@hono/zod-openapi";
import { zValidator } from "@hono/zod-validator";
const User = z.object({ name: z.string().min(1).describe("Its name"), role: z.enum(["a", "b"]).optional() });
const app = new OpenAPIHono();
app.post("/users", zValidator("json", User.extend({ tags: z.array(z.string()) })), (c) => c.req.query("dry"));
app.openapi(createRoute({ method: "get", path: "/users/{id}", responses: { 200: { content: { "application/json": { schema: User } } } } }), (c) => 1);`;
  const { paths } = await documentIn({ "app.ts": code });
  const properties = { name: { type: "string", description: "Its name" }, role: { enum: ["a", "b"] } };
  expect(paths["/users"].post).toMatchObject({
    parameters: [{ name: "dry", in: "query" }],
    requestBody: { content: { "application/json": { schema: { properties, required: ["name", "tags"] } } } },
  });
  expect(paths["/users/{id}"].get.responses[200].content["application/json"].schema).toMatchObject({ properties });
});

it("does not say whether a parameter is required where its schema cannot be read", async () => {
  const code = `${HONO}import { z } from "zod";
const query = z.object({ page: z.preprocess(tidy, z.number().default(1)), name: z.string(), sort: Other.shape.sort });
new Hono().get("/a", zValidator("query", query), (c) => 1);`;
  const { parameters } = (await documentIn({ "app.ts": code })).paths["/a"].get;
  expect(parameters.map(({ name, required }) => [name, required])).toEqual([
    ["page", false],
    ["name", true],
    ["sort", undefined],
  ]);
});
