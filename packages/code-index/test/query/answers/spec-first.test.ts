import { expect, it } from "vitest";
import { routesIn } from "../../support/http.ts";
import { project } from "../../support/project.ts";
import { startService } from "../../support/service.ts";

const specOf = (ids) =>
  `openapi: 3.0.0\nservers:\n  - url: http://localhost:5000/v1\npaths:\n${ids.map((id) => `  /${id}:\n    get:\n      operationId: ${id}\n`).join("")}`;
const SERVER = {
  "openapi.yml": specOf(["listPots", "listTeas"]),
  "db.py": "def load_pots():\n    return []\n",
  "views/pots.py": "from db import load_pots\n\ndef list_pots():\n    return load_pots()\n",
};

it.each([
  ["YAML", SERVER["openapi.yml"]],
  ["YAML with a byte order mark and CRLF", `\ufeff${SERVER["openapi.yml"].replaceAll("\n", "\r\n")}`],
  ["Swagger's JSON", '{"swagger":"2.0","basePath":"/v1","paths":{"/listPots":{"get":{"operationId":"listPots"}}}}'],
])("lists the operations that a function is named after, from %s", async (_, spec) => {
  expect(await routesIn({ ...SERVER, "openapi.yml": spec })).toEqual(["GET /v1/listPots → list_pots"]);
});

it("says that such a handler is found by name, and names its endpoint in an impact", async () => {
  const { ask } = await startService();
  const shop = project(SERVER);
  const { results } = await ask(shop, "GET /v1/listPots", { intent: "definition" });
  expect(results).toMatchObject([{ file: "views/pots.py", certainty: "name" }]);
  expect((await ask(shop, "load_pots", { intent: "impact" })).notes).toContain("Endpoints: GET /v1/listPots.");
});

it("takes no route from a spec that the code mostly does not serve", async () => {
  expect(await routesIn({ ...SERVER, "openapi.yml": specOf(["listPots", "listTeas", "listCups"]) })).toEqual([]);
});

it("is not complete with a spec that does not parse, and names it", async () => {
  const { ask } = await startService();
  const shop = project({ ...SERVER, "openapi.yml": "openapi: 3.0.0\npaths: [\n" });
  const { complete, notes } = await ask(shop, ".", { intent: "routes" });
  expect(complete).toBe(false);
  expect(notes[0]).toContain("openapi.yml");
});

it("prefers the route in the code", async () => {
  const app = 'from flask import Flask\napp = Flask(__name__)\n@app.get("/v1/listPots")\ndef pots():\n    return []\n';
  expect(await routesIn({ ...SERVER, "app.py": app })).toEqual(["GET /v1/listPots → pots"]);
});

it("checks a controller whose interface is generated from the spec, with no doubt left", async () => {
  const { service, context } = await startService();
  const shop = project({
    "openapi.yml": SERVER["openapi.yml"],
    "PotController.java":
      "import gen.PotsApi;\n@RestController\nclass PotController implements PotsApi {\n  public void listPots() {\n    return;\n  }\n}\n",
  });
  const operations = ["listPots", "listTeas"].map((id) => ({
    method: "GET",
    path: `/${id}`,
    basePaths: [],
    operationId: id,
  }));
  const { data } = await service.check(shop.path, operations, context());
  expect(data).toMatchObject({ unserved: [{ path: "/listTeas" }], unresolved: [] });
});
