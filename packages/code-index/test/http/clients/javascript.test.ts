import { expect, it } from "vitest";
import { callersIn } from "../../support/http.ts";

const SERVER = {
  "server.js":
    'const app = require("express")();\napp.post("/api/pots/:id", f);\napp.post("/api/pots/all", f);\napp.get("/api/pots/:id", f);',
};

it.each([
  [
    "fetch, by its method, and not for a fixed path that is served too",
    {
      "a.js":
        'fetch(`${BASE}/api/pots/${id}?x=1`, { method: "post" });\nfetch("/api/pots/7");\nfetch("/api/pots/all", { method: "POST" });',
    },
    ["a.js:1"],
  ],
  [
    "an axios instance with a base URL in another file",
    {
      "http.ts": 'import axios from "axios";\nexport const http = axios.create({ baseURL: "/api" });',
      "a.ts":
        'import { http } from "./http";\nfunction save(id) {\n  http.post<Pot>(`/pots/${id}`);\n  http.get("/pots");\n}',
    },
    ["a.ts:3"],
  ],
  [
    "a base URL that is set elsewhere, as a guess",
    { "a.js": 'import axios from "axios";\naxios.post("/pots/1");' },
    ["a.js:2 ?"],
  ],
  [
    "a wrapper, a client's method and the component that uses it",
    {
      "send.js": "export function send(method, path) {\n  log();\n  return fetch(`/api${path}`, { method });\n}",
      "pots.js":
        'import { send } from "./send.js";\nexport const pots = {\n  save: (id) => send("POST", `/pots/${id}`),\n};',
      "Pot.vue":
        '<template><b /></template>\n<script setup>\nimport { pots } from "./pots.js";\nfunction click() {\n  pots.save(1);\n}\n</script>',
    },
    ["Pot.vue:5", "pots.js:3"],
  ],
  [
    "a method that clients with different paths inherit",
    {
      "base.ts":
        "export abstract class Crud {\n  abstract base: string;\n  save(id) {\n    return this.http.post(`${this.base}/${id}`);\n  }\n}",
      "apis.ts":
        'import { Crud } from "./base";\nexport class Pots extends Crud { base = "/api/pots"; }\nexport class Teas extends Crud { base = "/api/teas"; }',
      "a.ts": 'import { Pots, Teas } from "./apis";\nnew Pots().save(1);\nnew Teas().save(1);',
    },
    ["a.ts:2", "base.ts:4"],
  ],
  [
    "a client's call whose URL stands in brackets",
    { "a.ts": 'class A {\n  base = "/api/pots";\n  save(id) {\n    this.http.post((this.base + "/" + id));\n  }\n}' },
    ["a.ts:4"],
  ],
  [
    "supertest",
    {
      "a.test.js":
        'import request from "supertest";\nit("saves", async () => {\n  await request(app).post("/api/pots/1").send({});\n});',
    },
    ["a.test.js:3"],
  ],
])("finds %s", async (_, files, callers) => {
  expect(await callersIn({ ...SERVER, ...files }, "POST /api/pots/{id}")).toEqual(callers);
});
