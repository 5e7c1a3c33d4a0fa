import { describe, expect, it } from "vitest";
import { MAX_LAYERS } from "../../../src/http/requests.ts";
import { MAX_ROUTES } from "../../../src/http/routes.ts";
import { MAX_TURNS } from "../../../src/http/running/evaluate.ts";
import { MAX_CALL_DEPTH } from "../../../src/http/running/run.ts";
import { MAX_MORE_ROUTES } from "../../../src/query/answers/http/routes.ts";
import { callersIn, documentIn, routesIn } from "../../support/http.ts";
import { project } from "../../support/project.ts";
import { startService } from "../../support/service.ts";

const APP = 'const express = require("express");\nconst app = express();\n';
const SERVER = {
  "server/pyproject.toml": "",
  "server/db.py": "def insert_order():\n    pass\n",
  "server/main.py":
    'from fastapi import FastAPI\nfrom db import insert_order\napp = FastAPI()\n\n@app.post("/api/orders/{id}")\ndef place(id: int):\n    insert_order()\n',
  "server/test_api.py": 'def test_places(client):\n    client.post("/api/orders/1")\n',
};
const WEB = {
  "web/package.json": "{}",
  "web/api.ts": 'export function placeOrder(id) {\n  return fetch(`/api/orders/${id}`, { method: "POST" });\n}\n',
  "web/Button.tsx":
    'import { placeOrder } from "./api";\nexport function Button() {\n  return <b onClick={() => placeOrder(1)} />;\n}\n',
};
const placesOf = (results) => results.map(({ file, lines }) => `${file}:${lines}`);
const numbers = (count) => JSON.stringify(Array.from({ length: count }, (_, at) => `/${at}`));

describe("an endpoint as a name", () => {
  it.each(["POST /api/orders/{id}", "post /api/orders/:orderId", "POST https://shop.example.com/api/orders/7?x=1"])(
    "%s has a handler, callers and callees",
    async (name) => {
      const { ask } = await startService();
      const shop = project({ ...SERVER, ...WEB });
      expect(placesOf((await ask(shop, name, { intent: "definition" })).results)).toEqual(["server/main.py:6-7"]);
      expect((await ask(shop, name, { intent: "callers" })).symbols).toEqual(["placeOrder", "Button", "test_places"]);
      expect((await ask(shop, name, { intent: "callees" })).symbols).toEqual(["insert_order"]);
      expect((await ask(shop, name, { intent: "tests" })).symbols).toEqual(["test_places"]);
      expect((await ask(shop, name, { intent: "history" })).results[0].content).toContain("Begin");
    },
  );

  it.each([
    ["list all HTTP endpoints", "routes", 1],
    ["which handler serves POST /api/orders/{id}?", "routes", 1],
    ["POST /api/orders/7", "routes", 1],
    ["who calls POST /api/orders/{id} from the web?", "callers", 2],
  ])("is found in %j", async (query, intent, total) => {
    const { ask } = await startService();
    expect(await ask(project({ ...SERVER, ...WEB }), query)).toMatchObject({ intent, total, complete: true });
  });

  it("says so where nothing serves it, and names the nearest route", async () => {
    const { ask } = await startService();
    expect((await ask(project(SERVER), "GET /api/orders/7")).notes).toEqual([
      "No route in the code serves GET /api/orders/7. The nearest are POST /api/orders/{id}.",
    ]);
  });

  it.each(["routes", "definition"])("points %s to where a framework that is not read has the path", async (intent) => {
    const { ask } = await startService();
    const router = 'defmodule Router do\n  use Plug.Router\n  get "/health/:part" do\n    :ok\n  end\nend\n';
    const { notes } = await ask(project({ ...SERVER, "lib/router.ex": router }), "GET /health/{part}", { intent });
    expect(notes).toContain(
      "/health/ is written at lib/router.ex:3: in a request, or in a route that could not be read.",
    );
  });
});

it("crosses HTTP from a button to the database, and from a change to the endpoints and screens", async () => {
  const { ask } = await startService();
  const shop = project({ ...SERVER, ...WEB });
  expect((await ask(shop, "Button, insert_order", { intent: "trace" })).notes[0]).toMatch(
    /Button → .*POST \/api\/orders\/\{id\} → place → insert_order$/,
  );
  shop.write({ "server/db.py": "def insert_order():\n    return 1\n" });
  const reply = await ask(shop, ".", { intent: "impact" });
  expect(reply.symbols).toEqual(["place", "Button", "placeOrder", "test_places"]);
  expect(reply.notes).toContain("Endpoints: POST /api/orders/{id}.");
});

it("shows an edit to a route in the next answer, under a new version", async () => {
  const { ask, service, context } = await startService();
  const shop = project(SERVER);
  const { version } = (await service.documentOf(shop.path, undefined, context())).data;
  expect((await service.documentOf(shop.path, version, context())).data.document).toBeUndefined();
  shop.write({ "server/main.py": SERVER["server/main.py"].replace("orders", "carts") });
  expect((await ask(shop, ".", { intent: "routes" })).symbols).toEqual(["POST /api/carts/{id}"]);
  expect(Object.keys((await service.documentOf(shop.path, version, context())).data.document.paths)).toEqual([
    "/api/carts/{id}",
  ]);
});

describe("an operation's links", () => {
  const operation = { method: "POST", path: "/orders/{orderId}", basePaths: ["/api"], operationId: "placeOrder" };

  it("come from every configured repository", async () => {
    const [server, web] = [project(SERVER), project(WEB)];
    const { service, context } = await startService({ repositories: [{ name: "web", path: web.path }] });
    const { data } = await service.linksOf(server.path, operation, context());
    expect(data.handlers).toEqual([
      { repository: "shop", file: "server/main.py", lines: "6-7", symbol: "place", certainty: "resolved" },
    ]);
    expect(data.callers.map(({ repository, symbol }) => `${repository} ${symbol}`)).toEqual([
      "web placeOrder",
      "web Button",
      "shop test_places",
    ]);
  });

  it("go by its id for a server that is written from the spec, and for Intrig's hooks", async () => {
    const { service, context } = await startService();
    const shop = project({
      "controllers/orders.py": "def place_order(id):\n    pass\n",
      "web/Page.tsx":
        'import { usePlaceOrder } from "@intrig/react/shop";\nexport function Page() {\n  usePlaceOrder();\n}\n',
    });
    const { data } = await service.linksOf(shop.path, operation, context());
    expect(data.handlers).toMatchObject([{ symbol: "place_order", certainty: "name" }]);
    expect(data.callers).toMatchObject([{ symbol: "Page", certainty: "name" }]);
  });

  it("keep two services with the same path apart", async () => {
    const { service, context } = await startService();
    const part = (name) => ({
      [`${name}/package.json`]: "{}",
      [`${name}/app.js`]: `${APP}app.get("/health", () => {});\n`,
      [`${name}/app.test.js`]: 'fetch("/health");\n',
    });
    const files = { ...part("a"), ...part("b") };
    expect(Object.keys((await documentIn(files)).paths)).toEqual(["/health", "/health#b"]);
    const { data } = await service.linksOf(
      project(files).path,
      { method: "GET", path: "/health", basePaths: [], service: "b" },
      context(),
    );
    expect(placesOf([...data.handlers, ...data.callers])).toEqual(["b/app.js:3-3", "b/app.test.js:1-1"]);
  });
});

it("checks a spec, routes and calls against each other, and keeps apart what it cannot judge", async () => {
  const { service, context } = await startService();
  const shop = project({
    "app.js": `${APP}app.get("/api/pots/:id", f);\napp.get("/api/secret", f);\napp.get("/api/" + process.env.NAME + "/x", f);\n`,
    "web.js": 'fetch("/api/pots/1");\nfetch("/api/pot");\nfetch(link);\nfetch("https://other.example.org/api/pot");\n',
  });
  const operations = ["/pots/{potId}", "/teas"].map((path) => ({ method: "GET", path, basePaths: ["/api"] }));
  const { data } = await service.check(shop.path, operations, context());
  const paths = Object.fromEntries(Object.entries(data).map(([kind, found]) => [kind, found.map(({ path }) => path)]));
  expect(paths).toEqual({
    unserved: ["/teas"],
    unspecified: ["/api/secret"],
    unanswered: ["/api/pot"],
    unresolved: ["/api/{?NAME}/x", "{?link}"],
  });
});

it.each([
  [
    "Program.cs",
    'var app = WebApplication.Create();\napp.MapGet("/pots/{id?}", F);\napp.MapGet("/docs", F)\n  .ExcludeFromDescription();\napp.MapGet("/secret", F);\n',
  ],
  [
    "main.py",
    'from fastapi import FastAPI\napp = FastAPI()\n@app.get("/pots/{id}")\ndef pot(id): pass\n@app.get("/docs", include_in_schema=False)\ndef docs(): pass\n@app.get("/secret")\ndef secret(): pass\n',
  ],
])("does not miss from the spec what %s hides from it, or a path without its optional end", async (file, code) => {
  const { service, context } = await startService();
  const operations = [{ method: "GET", path: "/pots/{id}", basePaths: [] }];
  const { data } = await service.check(project({ [file]: code }).path, operations, context());
  expect(data.unspecified.map(({ path }) => path)).toEqual(["/secret"]);
});

it("describes a route by its comment's words, without the tags", async () => {
  const comment = "/**\n * Lists the pots\n * @auth optional\n * @returns pots\n */\n";
  const { paths } = await documentIn({ "app.js": `${APP}${comment}app.get("/pots", async (req, res) => {});\n` });
  expect(paths["/pots"].get.summary).toBe("Lists the pots");
});

describe("limits", () => {
  it("counts the routes that a note does not name", async () => {
    const { ask } = await startService();
    const shop = project({ "app.js": `${APP}app.get(${numbers(MAX_MORE_ROUTES + 15)}, f);` });
    expect((await ask(shop, ".", { intent: "routes" })).notes[0]).toMatch(/ and 5 more\.$/);
  });

  it("ends on values that hold themselves", async () => {
    const code =
      'const all = [];\nall.push(all, wrap(all));\nclass A extends B {}\nclass B extends A {}\nconst x = y, y = x;\napp.get("/a", all, new A().f, x);';
    expect(await routesIn({ "app.js": APP + code })).toEqual(["GET /a"]);
  });

  it("marks the item of a list that is too long to go through", async () => {
    expect(
      await routesIn({ "app.js": `${APP}for (const name of ${numbers(MAX_TURNS + 1)}) app.get("/a" + name, f);` }),
    ).toEqual(["GET /a{?name}"]);
  });

  it.each([
    [
      "mounts that multiply",
      `const [a, b] = [express.Router(), express.Router()];\napp.use(${numbers(30)}, a);\na.use(${numbers(30)}, b);\nb.get(${numbers(30)}, f);`,
      `Only the first ${MAX_ROUTES} routes`,
    ],
    [
      "calls that nest too deep",
      Array.from({ length: MAX_CALL_DEPTH + 1 }, (_, at) => `function f${at}(r) { f${at + 1}(r); }`)
        .join("\n")
        .concat("\nf0(app);"),
      "app.js could not be followed",
    ],
    [
      "loops that take too many steps",
      `const all = ${numbers(100)};\nfor (const a of all) for (const b of all) for (const c of all) use(c);`,
      "app.js could not be followed",
    ],
  ])("is not complete with %s", async (_, code, gap) => {
    const { ask } = await startService();
    const reply = await ask(project({ "app.js": APP + code }), ".", { intent: "routes" });
    expect(reply.complete).toBe(false);
    expect(reply.notes[0]).toContain(gap);
  });

  it("is not complete where a request goes through too many wrappers", async () => {
    const { ask } = await startService();
    const layers = Array.from({ length: MAX_LAYERS }, (_, at) => [
      `w${at + 1}.js`,
      `import { send${at} } from "./w${at}.js";\nexport function send${at + 1}(url) {\n  send${at}(url);\n}\n`,
    ]);
    const shop = project({
      "w0.js": "export function send0(url) {\n  fetch(url);\n}\n",
      ...Object.fromEntries(layers),
    });
    expect((await ask(shop, "GET /a", { intent: "callers" })).notes[0]).toContain("Requests may be missing");
  });
});

it("does not deny a path under a mount whose routes could not be read", async () => {
  const { ask, service, context } = await startService();
  const shop = project({
    "app.js": `${APP}app.use("/graphql", graphqlHTTP());\napp.use("/api", cors());\napp.get("/api/a", () => {});`,
    "web.js": 'fetch("/graphql", { method: "POST" });\nfetch("/api/b");',
  });
  expect(await ask(shop, "POST /graphql")).toMatchObject({ total: 0, complete: false });
  expect(await ask(shop, "GET /api/b")).toMatchObject({ total: 0, complete: true });
  const { data } = await service.check(shop.path, undefined, context());
  expect(data.unanswered).toMatchObject([{ path: "/api/b" }]);
  expect(data.unresolved).toMatchObject([{ path: "/graphql", reason: expect.stringContaining("app.js:3") }]);
});

it("finds no fault with a front end's fallback route, or with a call that a proxy hands on", async () => {
  const { service, context } = await startService();
  const shop = project({
    "app.js": `${APP}app.get("/api/a", () => {});\napp.get("*", () => {});`,
    "vite.config.ts": 'export default { server: { proxy: { "/api": shop, "/auth": login } } };',
    "web.js": 'fetch("/auth/token", { method: "POST" });\nfetch("/api/b", { method: "POST" });',
  });
  const { data } = await service.check(shop.path, [{ method: "GET", path: "/api/a", basePaths: [] }], context());
  expect(data).toMatchObject({
    unspecified: [],
    unanswered: [{ path: "/api/b" }],
    unresolved: [{ path: "/auth/token" }],
  });
});

it("doubts an operation that is served under another prefix than the spec's", async () => {
  const { service, context } = await startService();
  const shop = project({
    "app.js": `${APP}app.get("/v2/pots", f);\napp.get("/api/v1/teas", f);\napp.get("/cups", f);`,
  });
  const operations = ["/pots", "/teas", "/cups"].map((path) => ({ method: "GET", path, basePaths: ["/v1"] }));
  const { data } = await service.check(shop.path, operations, context());
  expect(data.unresolved).toMatchObject([{ path: "/pots", reason: expect.stringContaining("/v2/pots") }]);
});

it("finds the caller that gives its URL to SWR", async () => {
  const web = 'import useSWR from "swr";\nexport const usePots = () => useSWR("/pots", fetcher);';
  expect(await callersIn({ "app.js": `${APP}app.get("/pots", f);`, "web.js": web }, "GET /pots")).toEqual(["web.js:2"]);
});

it("finds the callers that use a Request, a beacon or jQuery", async () => {
  const files = {
    "app.js": `${APP}app.post("/a", () => {});`,
    "web.js":
      'fetch(new Request("/a", { method: "POST" }));\nnavigator.sendBeacon("/a");\n$.ajax({ type: "POST", url: "/a" });\n$.ajax("/a");',
  };
  expect(await callersIn(files, "POST /a")).toEqual(["web.js:1", "web.js:2", "web.js:3"]);
});
