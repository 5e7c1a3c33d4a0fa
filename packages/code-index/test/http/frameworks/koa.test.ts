import { expect, it } from "vitest";
import { routesIn } from "../../support/http.ts";

const APP = 'import Koa from "koa";\nimport Router from "@koa/router";\nconst app = new Koa();\n';

it.each([
  [
    "nested routers, prefixes and named routes",
    {
      "app.js": `${APP}import users from "./users.js";\nconst api = new Router({ prefix: "/api" });\napi.use("/v1", users.routes(), users.allowedMethods());\napp.use(api.routes());`,
      "users.js":
        'const router = require("koa-router")();\nfunction show() {}\nrouter.prefix("/users");\nrouter.get("user", "/:id", show).del("/", () => 1);\nexport default router;',
    },
    ["DELETE /api/v1/users", "GET /api/v1/users/{id} → show"],
  ],
  [
    "koa-mount, koa-compose and koa-route",
    {
      "app.js": `${APP}import mount from "koa-mount";\nimport compose from "koa-compose";\nimport route from "koa-route";\nconst admin = new Router().register("/a", ["put"], () => 1);\napp.use(mount("/admin", compose([admin.routes()])));\napp.use(route.get("/pets", () => 1));`,
    },
    ["GET /pets", "PUT /admin/a"],
  ],
])("reads %s", async (_, files, routes) => {
  expect(await routesIn(files)).toEqual(routes);
});
