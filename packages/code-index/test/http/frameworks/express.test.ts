import { expect, it } from "vitest";
import { documentIn, routesIn } from "../../support/http.ts";

const APP = 'const express = require("express");\nconst app = express();\n';

it.each([
  [
    "a hole for a mount that is worked out at run time",
    {
      "app.js": `${APP}const at = (path) => express.Router().get(path, () => {});\napp.use(makePath("x"), at("/a"));\nfor (const where of list()) app.use(where, at("/b"));`,
    },
    ["GET {?makePath}/a", "GET {?where}/b"],
  ],
  [
    "a hole for a mount that the settings give, and none for middleware",
    {
      "app.js": `${APP}const config = require("config");\nconst at = (path) => express.Router().get(path, () => {});\napp.use(process.env.API, at("/a"));\napp.use(config.get("api"), at("/b"));\napp.use(cors(), at("/c"));`,
    },
    ["GET /c", "GET {?API}/a", "GET {?get}/b"],
  ],
  [
    "a table of routes, and the handler before one for errors",
    {
      "app.js": `${APP}function show(req, res) {}\nfunction fail(error, req, res, next) {}\nfor (const { method, path } of [{ method: "PUT", path: "/a" }]) app[method.toLowerCase()](path, show, fail);\napp[chosen]("/b", [show, fail]);`,
    },
    ["ANY /b → show", "PUT /a → show"],
  ],
  [
    "escaped colons, and holes for patterns",
    {
      "app.js": `${APP}app.post("/jobs/:id\\\\:stop", () => {});\napp.get("/a/colou?r", () => {});\napp.get("/b/*.json", () => {});`,
    },
    ["GET /a/{?pattern}", "GET /b/{?pattern}", "POST /jobs/{id}:stop"],
  ],
  [
    "methods, chains and settings",
    {
      "app.js": `${APP}function list() {}\napp.get("/a/:id", auth, list).all("/b", () => {});\napp.route("/c").get(list).put(() => {});\napp.get("env");`,
    },
    ["ANY /b", "GET /a/{id} → list", "GET /c → list", "PUT /c"],
  ],
  [
    "nested mounts across files, with constants",
    {
      "app.js": `${APP}const { V1 } = require("./names");\napp.use(\`/api/\${V1}\`, auth, require("./routes"));`,
      "names.js": 'exports.V1 = "v1";',
      "routes/index.js":
        'const router = require("express").Router();\nrouter.use("/users", require("./users"));\nmodule.exports = router;',
      "routes/users.js":
        'import { Router } from "express";\nimport * as users from "../users.js";\nexport default Router().get("/", catchErrors(users.list));',
      "users.js": "export function list() {}",
    },
    ["GET /api/v1/users → list"],
  ],
  [
    "a function that is handed the router, in a loop",
    {
      "app.js": `${APP}const add = require("./add");\nfor (const name of ["tea", "pots"]) add(app, name);`,
      "add.js": 'module.exports = (server, name) => { server.post("/" + name, () => {}); };',
    },
    ["POST /pots", "POST /tea"],
  ],
  [
    "a class that holds its router",
    {
      "app.ts": `${APP}import { Carts } from "./carts";\napp.use("/", new Carts().router);`,
      "carts.ts":
        'import { Router } from "express";\nexport class Carts {\n  path = "/carts";\n  router = Router();\n  constructor() { this.init(); }\n  init() { this.router.get(`${this.path}/:id`, this.read); }\n  read() {}\n}',
    },
    ["GET /carts/{id} → Carts.read"],
  ],
  [
    "optional parts, wildcards and lists",
    { "app.js": `${APP}app.get("/a/:id?", f);\napp.get("/b{/:id}", f);\napp.get(["/c/*rest", "/d/*"], f);` },
    ["GET /a", "GET /a/{id}", "GET /b", "GET /b/{id}", "GET /c/{rest*}", "GET /d/{rest*}"],
  ],
  [
    "a prefix from the environment, and a router that nothing mounts",
    {
      "app.js": `${APP}const [a, b] = [express.Router(), express.Router()];\na.get("/a", f);\nb.get("/b", f);\napp.use(process.env.BASE_PATH || "/api", a);`,
    },
    ["GET {?BASE_PATH}/a", "GET {?prefix}/b"],
  ],
  [
    "routers that mount each other",
    {
      "app.js": `${APP}const a = express.Router();\nconst b = express.Router();\napp.use("/a", a);\na.use("/b", b);\nb.use("/again", a);\nb.get("/x", f);`,
    },
    ["GET /a/b/x"],
  ],
  [
    "no route in a client or a map",
    { "a.js": 'api.get("/users", { params });\nconst app = new Map();\napp.get("/a");' },
    [],
  ],
])("reads %s", async (_, files, routes) => {
  expect(await routesIn(files)).toEqual(routes);
});

it("documents what a handler reads, and says what is unknown", async () => {
  const code = `${APP}/** Adds a pot. */\napp.post("/pots/:id", (req, res) => {\n  const { size } = req.body;\n  use(req.query.dry);\n});`;
  expect((await documentIn({ "app.js": code })).paths["/pots/{id}"].post).toMatchObject({
    summary: "Adds a pot.",
    parameters: [
      { name: "id", in: "path" },
      { name: "dry", in: "query" },
    ],
    requestBody: { content: { "application/json": { schema: { properties: { size: {} } } } } },
    "x-unknown": ["parameters", "response"],
  });
});
