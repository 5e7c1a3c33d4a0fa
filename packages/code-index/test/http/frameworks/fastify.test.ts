import { expect, it } from "vitest";
import { MAX_SCHEMA_DEPTH } from "../../../src/http/document/schema-values.ts";
import { documentIn, routesIn } from "../../support/http.ts";

const APP = 'import Fastify from "fastify";\nconst app = Fastify();\n';

it.each([
  ["a doubled colon", { "app.ts": `${APP}app.post("/jobs::stop", () => 1);` }, ["POST /jobs:stop"]],
  [
    "nested plugins, and one that fastify-plugin shares",
    {
      "app.ts": `${APP}import users from "./users";\nimport fp from "fastify-plugin";\napp.register(async (api) => { api.register(users, { prefix: "/users" }); api.register(import("./tags"), { prefix: "/tags" }); }, { prefix: "/v1" });\napp.register(fp(async (all) => { all.get("/ping", () => 1); }), { prefix: "/ignored" });`,
      "users.ts":
        'function show() {}\nexport default async function users(fastify) { fastify.get("/:id", { handler: show }); }',
      "tags.ts":
        'export default async function tags(f) { f.route({ method: ["PUT", "POST"], url: "/", handler() {} }); }',
    },
    ["GET /ping", "GET /v1/users/{id} → show", "POST /v1/tags → handler", "PUT /v1/tags → handler"],
  ],
  [
    "the folders of autoload",
    {
      "src/app.js":
        'const path = require("node:path");\nconst AutoLoad = require("@fastify/autoload");\nmodule.exports = async function (fastify) { fastify.register(AutoLoad, { dir: path.join(__dirname, "routes"), routeParams: true, options: { prefix: "/api" } }); };',
      "src/routes/root.js": 'module.exports = async (f) => { f.get("/", () => 1); };',
      "src/routes/users/_id/index.js": 'module.exports = async (f) => { f.delete("/", () => 1); };',
      "src/routes/users/_id/hidden.js": 'module.exports = async (f) => { f.put("/", () => 1); };',
      "src/routes/old/a.js":
        'module.exports = async (f) => { f.get("/a", () => 1); };\nmodule.exports.autoPrefix = "/new";',
    },
    ["DELETE /api/users/{id}", "GET /api", "GET /api/new/a"],
  ],
  [
    "a plugin that nothing registers",
    { "a.js": 'export default async function (fastify) { fastify.get("/a", () => 1); }' },
    ["GET {?prefix}/a"],
  ],
])("reads %s", async (_, files, routes) => {
  expect(await routesIn(files)).toEqual(routes);
});

it("documents a route's JSON Schemas", async () => {
  const code = `${APP}const user = { type: "object", required: ["name"], properties: { name: { type: "string" }, age: { type: "integer" } } };
app.post("/users", { schema: { summary: "Adds one", querystring: { properties: { dry: { type: "boolean" } } }, body: user, response: { 201: { type: "array", items: user } } } }, () => 1);`;
  const user = { properties: { name: { type: "string" }, age: { type: "integer" } }, required: ["name"] };
  expect((await documentIn({ "app.js": code })).paths["/users"].post).toMatchObject({
    summary: "Adds one",
    parameters: [{ name: "dry", in: "query", required: false, schema: { type: "boolean" } }],
    requestBody: { content: { "application/json": { schema: user } } },
    responses: { 201: { content: { "application/json": { schema: { items: user } } } } },
  });
});

it("leaves a schema open below the depth that is read", async () => {
  const depth = MAX_SCHEMA_DEPTH + 3;
  const body = `${'{ type: "array", items: '.repeat(depth)}{ type: "string" }${" }".repeat(depth)}`;
  const { paths } = await documentIn({ "app.js": `${APP}app.post("/a", { schema: { body: ${body} } }, () => 1);` });
  expect(JSON.stringify(paths["/a"].post.requestBody).match(/array|string/g)).toEqual(
    Array(MAX_SCHEMA_DEPTH + 1).fill("array"),
  );
});
