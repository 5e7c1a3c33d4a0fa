import { expect, test } from "vitest";
import { json, object, projectOf, projectWith, ref, spec, text } from "../support/project.ts";

const posting = (operationId, schema) => ({ post: { operationId, requestBody: json(schema) } });
const reading = (operationId, schema) => ({ get: { operationId, responses: { 200: json(schema) } } });

function deliveries(kinds) {
  const mapping = Object.fromEntries(kinds.map((kind) => [kind, `#/components/schemas/By_${kind}`]));
  const base = { ...object({ way: text }, ["way"]), discriminator: { propertyName: "way", mapping } };
  const subtype = (kind) => ({ allOf: [ref("Delivery"), object({ [`${kind}Code`]: text }, [`${kind}Code`])] });
  const schemas = Object.fromEntries(kinds.map((kind) => [`By_${kind}`, subtype(kind)]));
  const paths = {
    "/parcels": posting("send", object({ delivery: ref("Delivery") }, ["delivery"])),
    "/drones": posting("fly", ref(`By_${kinds[1]}`)),
  };
  return projectOf(spec(paths, { Delivery: base, ...schemas }));
}

test("a base that only its discriminator divides shows its subtypes, and the curl sends one", async () => {
  const { endpoint, schema } = deliveries(["van", "drone"]);
  const page = await endpoint("send");
  expect(page).toMatch(/By_van \{.*vanCode: string.*By_drone \{.*droneCode: string/s);
  expect(page).toContain('{"delivery":{"way":"van","vanCode":"VAN_CODE"}}');
  expect(await endpoint("fly")).not.toContain("vanCode");
  const users = await schema("By_van");
  expect(users).toContain("`POST /parcels`");
  expect(users).not.toContain("`POST /drones`");
});

test("a base with more than twelve subtypes only names them", async () => {
  const page = await deliveries([..."abcdefghijklm"]).endpoint("send.full");
  expect(page).toContain('"a" = By_a');
  expect(page).not.toContain("aCode");
});

test("a query in the path is sent once, and Azure's host template is the server", async () => {
  const parameters = [{ name: "comp", in: "query", required: true, type: "string", enum: ["lock"] }];
  const azure = (host) =>
    projectOf({
      swagger: "2.0",
      info: {},
      "x-ms-parameterized-host": host,
      "x-ms-paths": { "/vaults?comp=lock": { put: { operationId: "lock", parameters } } },
    }).endpoint("lock");
  const page = await azure({
    hostTemplate: "{tenant}.{zone}/v3",
    parameters: [{ name: "zone", default: "eu.example" }],
  });
  expect(page).toContain("Server: https://{tenant}.eu.example/v3");
  expect(page).toContain("/v3/vaults?comp=lock'");
  expect(await azure({ hostTemplate: "{endpoint}/v3", useSchemePrefix: false })).toContain("Server: {endpoint}/v3");
});

test("a $dynamicRef is the outermost anchor of its name, and unknown where there is none", async () => {
  const entries = { type: "array", items: { $dynamicRef: "#entry" } };
  const listOf = (name) => ({ ...ref("List"), $defs: { entry: { $dynamicAnchor: "entry", ...ref(name) } } });
  const schemas = {
    List: { ...object({ entries }), $defs: { entry: { $dynamicAnchor: "entry" } } },
    Cat: object({ lives: text }),
    Dog: object({ tricks: text }),
    Tree: { $dynamicAnchor: "node", ...object({ left: { $dynamicRef: "#node" } }) },
    Loose: object({ entries }),
  };
  const paths = { "/cats": reading("cats", listOf("Cat")), "/dogs": reading("dogs", listOf("Dog")) };
  const { endpoint, schema } = projectOf(spec(paths, schemas));
  expect(await endpoint("cats")).toContain("entries?: Cat {lives?: string}[]");
  expect(await endpoint("dogs")).toContain("entries?: Dog {tricks?: string}[]");
  expect(await schema("Cat")).toContain("`GET /cats`");
  expect(await schema("Tree")).toContain("left?: Tree");
  expect(await schema("Loose")).toContain("unknown /* $dynamicRef #entry");
});

test.each(["https://ids.example/api/main", "main"])("a $ref to the document's $self as %s is followed", async (uri) => {
  const paths = { "/cats": reading("cats", { $ref: `${uri}#/components/schemas/Cat` }) };
  const rest = { openapi: "3.2.0", $self: "https://ids.example/api/main" };
  const { endpoint, sources } = projectOf(spec(paths, { Cat: object({ lives: text }) }, rest));
  expect(await endpoint("cats")).toContain("Cat {lives?: string}");
  expect((await sources())[0].warnings).toBeUndefined();
});

test.each(["", "./auth.json"])("a security scheme may be named by a URI into '%s'", async (file) => {
  const components = { securitySchemes: { key: { type: "apiKey", in: "header", name: "X-Key" } } };
  const security = [{ [`${file}#/components/securitySchemes/key`]: [] }];
  const document = spec({ "/cats": reading("cats", text) }, {}, { openapi: "3.2.0", security, components });
  const page = await projectWith({ "openapi.json": document, "auth.json": { components } }).endpoint("cats");
  expect(page).toContain("Auth: key (API key in header X-Key)");
  expect(page).toContain('-H "X-Key: $API_KEY"');
});
