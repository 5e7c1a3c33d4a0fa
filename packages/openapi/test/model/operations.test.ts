import fc from "fast-check";
import { expect, test } from "vitest";
import { References } from "../../src/loading/references.ts";
import { scanDocument } from "../../src/loading/scan.ts";
import { buildSpec } from "../../src/model/spec.ts";
import { documentEndpoint } from "../../src/render/endpoint.ts";
import { documentSchema } from "../../src/render/schema.ts";
import { ApiIndex } from "../../src/search/api-index.ts";
import { json, object, projectOf, ref, spec, text } from "../support/project.ts";

test("path-level parameters are merged, and the operation's own win", async () => {
  const shared = [
    { name: "id", in: "path", schema: text },
    { name: "limit", in: "query", description: "Shared." },
  ];
  const own = [{ name: "limit", in: "query", required: "true", description: "Its own.", schema: { type: "integer" } }];
  const page = await projectOf(spec({ "/a/{id}/{part}": { parameters: shared, get: { parameters: own } } })).endpoint(
    "GET /a/{id}/{part}",
  );
  expect(page).toContain("// path\nid: string\npart: string\n// query\nlimit: integer // Its own.");
  expect(page).not.toContain("Shared");
});

test("Swagger 2.0 has its bodies, forms, server, auth and definitions", async () => {
  const { endpoint } = projectOf({
    swagger: "2.0",
    host: "pets.example",
    basePath: "/v2",
    schemes: ["http", "https"],
    securityDefinitions: { key: { type: "apiKey", in: "header", name: "X-Key" } },
    security: [{ key: [] }],
    definitions: { Pet: object({ name: text }, ["name"]) },
    paths: {
      "/pets": {
        post: {
          produces: ["application/xml"],
          parameters: [
            { in: "body", name: "pet", required: true, schema: { $ref: "#/definitions/Pet" } },
            { in: "query", name: "tags", type: "array", items: { type: "string", enum: ["a", "b"] } },
          ],
          responses: { 200: { description: "OK", schema: { $ref: "#/definitions/Pet" } } },
        },
        put: { parameters: [{ in: "formData", name: "photo", type: "file", required: true }] },
      },
    },
  });
  const page = await endpoint("POST /pets");
  expect(page).toContain("Server: https://pets.example/v2\nAuth: key (API key in header X-Key)");
  expect(page).toContain('tags?: ("a" | "b")[] // (comma-separated)');
  expect(page).toContain("// body application/json, required\nPet {name: string}");
  expect(page).toContain("// 200; application/xml");
  expect(await endpoint("PUT /pets")).toContain("// body multipart/form-data, required\n{photo: file}");
});

test("every operation is indexed, with a repeated id, none, or a flaw beside it", async () => {
  const paths = {
    "/a": { get: { operationId: "same" }, POST: { operationId: "same" } },
    "/b/{id}": { get: {}, put: null },
    "/c": 7,
  };
  const { search, sources, endpoint } = projectOf(spec(paths));
  const { data } = await search("");
  expect(data.map(({ method, name }) => `${method} ${name}`)).toEqual([
    "GET same",
    "POST same",
    "GET getBById",
    "PUT putBById",
  ]);
  expect(new Set(data.map(({ id }) => id)).size).toBe(4);
  expect((await sources())[0].warnings).toHaveLength(3);
  await expect(endpoint("same")).rejects.toThrow(data[1].id);
});

test("webhooks, and what 3.1 and 3.2 add, are read", async () => {
  const stream = {
    description: "OK",
    content: { "application/jsonl": { itemSchema: object({ line: { type: ["string", "null"] } }) } },
  };
  const paths = { "/logs": { query: { responses: { 200: stream } }, additionalOperations: { PURGE: {} } } };
  const webhooks = { petAdopted: { post: { requestBody: json(object({ id: { const: 7, readOnly: true } })) } } };
  const { endpoint, search } = projectOf(spec(paths, {}, { openapi: "3.2.0", webhooks }));
  expect(await endpoint("QUERY /logs")).toContain("{line?: string | null}[]");
  expect(await endpoint("PURGE /logs")).toContain("curl -X PURGE");
  expect((await search("pet adopted")).data).toMatchObject([{ name: "petAdopted", description: "(webhook)" }]);
  const page = await endpoint("petAdopted");
  expect(page).toContain("{id?: 7}");
  expect(page).not.toContain("curl");
});

test("a value of the wrong type anywhere in a spec breaks neither search nor documentation", () => {
  const body = {
    required: true,
    ...json({
      allOf: [ref("Pet"), { oneOf: [ref("Pet"), text], discriminator: { propertyName: "a", mapping: { a: "b" } } }],
    }),
  };
  const post = {
    operationId: "a",
    summary: "Add",
    tags: ["t"],
    security: [{ key: ["s"] }],
    requestBody: body,
    servers: [{ url: "https://{h}", variables: { h: { default: "x" } } }],
    parameters: [
      {
        name: "id",
        in: "path",
        example: 1,
        schema: { type: "array", minItems: 1, items: { enum: ["a"], default: "a", format: "x" } },
      },
    ],
    responses: {
      200: {
        ...json(ref("Pet")),
        headers: { A: {} },
        links: { a: { operationId: "a", parameters: { id: "$response" } } },
      },
    },
    callbacks: { done: { url: { post: { requestBody: body } } } },
  };
  const components = { securitySchemes: { key: { type: "apiKey", in: "query", name: "k" } } };
  const good = JSON.stringify(
    spec(
      { "/a/{id}": { post } },
      { Pet: object({ id: text, more: { additionalProperties: ref("Pet") } }, ["id"]) },
      { components },
    ),
  );
  const slotsOf = (node) =>
    typeof node === "object" ? Object.keys(node).flatMap((key) => [[node, key], ...slotsOf(node[key])]) : [];
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(null, [], {}, [null], { $ref: "#" }, { $ref: "#/paths" }, { toString: 1 }),
  );
  fc.assert(
    fc.property(fc.nat(), junk, (at, value) => {
      const root = JSON.parse(good);
      const slots = slotsOf(root);
      const [holder, key] = slots[at % slots.length];
      holder[key] = structuredClone(value);
      const refs = new References();
      refs.documents.set("", root);
      scanDocument(root, "file:///api.json", true, refs);
      const built = buildSpec("api", "api", { root, refs, url: new URL("file:///api.json"), warnings: [] });
      const catalog = new ApiIndex([built]);
      expect(catalog.search({ query: "add a pet to the list of pets" }, 5).total).toBeLessThanOrEqual(
        catalog.items.length,
      );
      for (const item of catalog.items) {
        expect((item.type === "rest" ? documentEndpoint(item, false) : documentSchema(item, 0, false)).id).toBe(
          item.id,
        );
      }
    }),
    { numRuns: 600 },
  );
});
