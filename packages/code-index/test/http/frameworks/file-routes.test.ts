import { expect, it } from "vitest";
import { routesIn } from "../../support/http.ts";

const NEXT = { "package.json": '{ "dependencies": { "next": "15" } }' };

it.each([
  [
    "Next's route files, with groups, renamed exports and a base path",
    {
      "next.config.js": 'module.exports = { basePath: "/shop" };',
      "src/app/(main)/items/[id]/route.ts":
        "export async function GET() {}\nfunction save() {}\nexport { save as PUT };",
      "src/app/docs/[[...all]]/route.ts": 'export { GET } from "../../(main)/items/[id]/route";',
      "src/app/_private/route.ts": "export function GET() {}",
    },
    [
      "GET /shop/docs → GET",
      "GET /shop/docs/{all*} → GET",
      "GET /shop/items/{id} → GET",
      "PUT /shop/items/{id} → save",
    ],
  ],
  [
    "the methods that Next's API pages test for",
    {
      ...NEXT,
      "pages/api/a/index.ts":
        'export default function a(req, res) {\n  if (req.method !== "POST") return res.status(405);\n}',
      "pages/api/b.ts":
        'function b(req) {\n  switch (req.method) { case "GET": break; case "PUT": break; }\n}\nexport default withAuth(b);',
      "pages/api/c.ts":
        'export default function c(req, res) {\n  if (req.method === "OPTIONS") return;\n  res.json(1);\n}',
      "pages/api/d.ts":
        'export default function d(req, res) {\n  if (req.method === "POST") return;\n  res.json(1);\n}',
    },
    ["ANY /api/c → c", "ANY /api/d → d", "GET /api/b → b", "POST /api/a → a", "POST /api/d → d", "PUT /api/b → b"],
  ],
  [
    "the methods that Next's API pages list",
    {
      ...NEXT,
      "pages/api/a.ts":
        "const byMethod = (all) => (req) => all[req.method](req);\nfunction list() {}\nexport default byMethod({ GET: list });",
      "pages/api/b.ts":
        'import { createRouter } from "next-connect";\nfunction add() {}\nconst router = createRouter();\nrouter.post(add);\nexport default router.handler();',
    },
    ["GET /api/a → list", "POST /api/b → add"],
  ],
  [
    "nothing of a folder named pages in another kind of project",
    { "src/pages/api/a.ts": "export default function a() {}" },
    [],
  ],
  [
    "Nuxt's server folders",
    {
      "server/api/users/[id].get.ts": "export default defineEventHandler(() => 1);",
      "server/api/index.post.ts": "export default defineEventHandler(() => 1);",
      "server/routes/files/[...].ts": "export default eventHandler(() => 1);",
    },
    ["ANY /files/{rest*}", "GET /api/users/{id}", "POST /api"],
  ],
  [
    "SvelteKit's server files",
    {
      "svelte.config.js": 'export default { kit: { paths: { base: "/app" } } };',
      "src/routes/[[lang]]/(shop)/items/[id=integer]/+server.ts": "export const DELETE = async () => 1;",
    },
    ["DELETE /app/items/{id} → DELETE", "DELETE /app/{lang}/items/{id} → DELETE"],
  ],
])("reads %s", async (_, files, routes) => {
  expect(await routesIn(files)).toEqual(routes);
});

it("leaves a base path that the deployment sets to the server's URL", async () => {
  const files = {
    "package.json": '{"dependencies": {"next": "15"}}',
    "next.config.js": "module.exports = { basePath: process.env.BASE };",
    "app/items/route.ts": "export function GET() {}",
  };
  expect(await routesIn(files)).toEqual(["GET /items → GET"]);
});
