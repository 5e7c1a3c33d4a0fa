import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { Shape } from "../../src/model/shape.ts";
import { rulesOf } from "../../src/render/facts.ts";
import { json, object, projectOf, projectWith, ref, SHOP, spec, text } from "../support/project.ts";

const shop = () => projectWith({}, { root: SHOP, discover: SHOP });
const fields = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`field_${n}`, make(n)]));

test.each([
  [{ type: "string", format: "date", nullable: true }, "a?: string(date) | null"],
  [{ enum: ["x", 1], default: "x" }, 'a?: "x" | 1 = "x"'],
  [
    { type: "integer", minimum: 1, maximum: 9, deprecated: true, description: "How <b>many</b>." },
    "a?: integer // How many. (deprecated, 1..9)",
  ],
  [{ type: "integer", default: "20", maximum: "50" }, "a?: integer = 20 // (max 50)"],
  [{ allOf: [{ ...text, description: "Base." }, { description: "Its own." }] }, "a?: string // Its own."],
  [
    { allOf: ["ab", "cd"].map((pair) => ({ oneOf: [...pair].map((key) => object({ [key]: text })) })) },
    "({a?: string} | {b?: string}) & ({c?: string} | {d?: string})",
  ],
  [{ type: "number", exclusiveMinimum: 0 }, "a?: number // (> 0)"],
  [
    { type: "string", description: "See [the guide](https://x.example/a_(b)) on List<Pet>." },
    "// See the guide on List<Pet>.",
  ],
  [{ type: "array", items: { oneOf: [text, { type: "integer" }] } }, "a?: (string | integer)[]"],
  [
    {
      oneOf: [
        { const: 1, description: "Paid." },
        { const: 2, title: "Void" },
        { const: "new", title: "New" },
      ],
    },
    'a?: 1 /* Paid. */ | 2 /* Void */ | "new"',
  ],
  [
    JSON.parse(`{
      "properties": { "kind": { "type": "string" } },
      "if": { "properties": { "kind": { "const": "firm" } } },
      "then": { "properties": { "vat": { "type": "string" }, "kind": { "const": "firm" } }, "required": ["vat"] },
      "else": { "$ref": "#/components/schemas/Cat" }
    }`),
    "a?: {kind?: string, vat?: string, purrs?: boolean}",
  ],
  [{ dependentSchemas: { card: object({ cvc: text }) } }, "a?: {cvc?: string}"],
  [{ prefixItems: [text, { type: "number" }] }, "a?: [string, number]"],
  [{ additionalProperties: ref("Cat") }, "a?: Record<string, Cat {purrs?: boolean}>"],
  [{ anyOf: [ref("Cat"), { type: "null" }] }, "a?: Cat {purrs?: boolean} | null"],
  [{ allOf: [ref("Cat")], description: "Mine." }, "a?: Cat {purrs?: boolean} // Mine."],
  [
    { oneOf: [ref("Cat"), object({ b: text })], discriminator: { propertyName: "kind" } },
    "Cat {purrs?: boolean} | {b?: string} /* told apart by kind */",
  ],
  [{ ...object({ x: text, y: text }), oneOf: [{ required: ["x"] }, { required: ["y"] }] }, "// requires x or y"],
  [
    { allOf: [ref("Cat"), object({ name: text }, ["name"]), { required: ["purrs"] }] },
    "a?: {purrs: boolean, name: string}",
  ],
  [object({ "a b\n```": text }), '{"a b\\n```"?: string}'],
])("%j is shown as %s", async (schema, expected) => {
  const schemas = { Holder: object({ a: schema }), Cat: object({ purrs: { type: "boolean" } }) };
  expect(await projectOf(spec({}, schemas)).schema("Holder")).toContain(expected);
});

test("a subtype of a base that lists its subtypes has its own fields and the base's", async () => {
  const kind = (field) => ({ allOf: [ref("Pet"), object({ [field]: text })] });
  const Pet = { ...object({ name: text }), oneOf: [ref("Cat"), ref("Dog")] };
  const { schema } = projectOf(spec({}, { Pet, Cat: kind("purr"), Dog: kind("bark") }));
  expect(await schema("Cat")).toContain("\nCat {name?: string, purr?: string}\n");
  expect(await schema("Pet")).toMatch(/Cat \{.*purr.*\| Dog \{.*bark/);
});

test("a discriminator's mapping is read once, however many subtypes inherit it", () => {
  let reads = 0;
  const mapping = {
    get cat() {
      reads++;
      return "#/components/schemas/Cat";
    },
  };
  const base = { discriminator: { propertyName: "kind", mapping } };
  const subtypes = [1, 2, 3].map(() => new Shape({ names: new Map() }, { allOf: [base] }));
  expect(subtypes.flatMap(rulesOf)).toEqual(Array(3).fill('told apart by kind: "cat" = Cat'));
  expect(reads).toBe(1);
});

test("a request leaves out what is read-only, a response what is write-only, and a schema marks both", async () => {
  const { project, schema } = shop();
  const { tabs } = await project.document("createCustomer", "rest");
  const [request, responses] = ["Request", "Responses"].map((name) => tabs.find((tab) => tab.name === name).content);
  expect(request).toContain("password: string");
  expect(request).not.toContain(" id:");
  expect(responses).toContain(" id: string");
  expect(responses).not.toContain("password");
  expect(await schema("Customer")).toMatch(/id: string \/\/ \(readOnly\).*writeOnly/s);
});

test("an endpoint shows its server, auth with scopes, errors and every media type", async () => {
  const { endpoint } = shop();
  expect(await endpoint("createProduct")).toContain(
    "Server: https://api.shop.example/v1\nAuth: staffOAuth (oauth2; scopes catalogue:write)",
  );
  expect(await endpoint("listProducts")).toContain("Auth: none\n");
  expect(await endpoint("getOrder")).toContain(
    "// 401 The token is missing or has expired, 404 Nothing has this id\nError {",
  );
  const content = {
    "application/json": { schema: object({ a: text }) },
    "application/xml": { schema: object({ a: text }) },
    "text/csv": { schema: text },
  };
  const page = await projectOf(
    spec({ "/a": { put: { deprecated: true, requestBody: { content }, responses: { 200: { content } } } } }),
  ).endpoint("PUT /a");
  expect(page).toContain("**Deprecated.**");
  expect(page).toContain("// body application/json, application/xml\n{a?: string}\n// body text/csv\nstring");
  expect(page).toContain("// 200; text/csv");
});

test("a schema lists the endpoints that use it, at any depth, and its related types", async () => {
  const { relatedEndpoints, relatedTypes, tabs } = await shop().project.document("OrderItem", "schema");
  expect(relatedEndpoints.map(({ name }) => name).sort()).toEqual([
    "cancelOrder",
    "createOrder",
    "getOrder",
    "listOrders",
  ]);
  expect(relatedTypes.map(({ name }) => name)).toEqual(["NewOrder"]);
  expect(tabs.at(-1).content).toContain("`POST /orders` (createOrder)");
});

test("a large endpoint keeps every top-level field, and the ids that it offers show the rest", async () => {
  const long = `First sentence. ${"Another long sentence follows. ".repeat(20)}The end.`;
  const body = object(
    fields(40, () => ({ ...object(fields(30, () => ({ ...text, description: "Inner." }))), description: "Outer." })),
  );
  const post = { description: long, requestBody: json(body), responses: { 200: json(ref("Big")) } };
  const { endpoint, schema } = projectOf(spec({ "/a": { post } }, { Big: object(fields(200, () => text)) }));
  const page = await endpoint("POST /a");
  expect(countTokens(page)).toBeLessThan(2500);
  expect(page.match(/^ field_\d+\?: .* Outer\.$/gm)).toHaveLength(40);
  const [, full, part] = /get id (\S+) or schema ([^\s,]+)/.exec(page);
  expect(await endpoint(full)).toContain("The end.");
  expect(await schema(part)).toContain("field_29?: string // Inner.");
  expect(await schema("Big")).toContain("field_199");
  await expect(schema(`${part}.nope`)).rejects.toThrow("There are: field_0");
});

test.each([
  ["fields", object(fields(1500, () => text))],
  ["values", { enum: Object.keys(fields(1500, () => 0)) }],
])("very many %s come in pages that leave none out", async (_, Wide) => {
  const { schema } = projectOf(spec({}, { Wide }));
  const seen = new Set();
  for (let id = "Wide"; id; ) {
    const page = await schema(id);
    expect(countTokens(page)).toBeLessThan(4500);
    for (const name of page.match(/field_\d+/g)) seen.add(name);
    id = /schema (\w+\+\d+)/.exec(page)?.[1];
  }
  expect(seen.size).toBe(1500);
});

test("types that multiply at every level stay within the budget", async () => {
  const level = (n) => ({
    type: "array",
    items: { oneOf: Array.from({ length: 9 }, () => ({ type: "array", items: ref(`L${n + 1}`) })) },
  });
  const schemas = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`L${n}`, level(n)]));
  const post = { requestBody: json(object({ a: ref("L0"), last: text })) };
  const page = await projectOf(spec({ "/a": { post } }, schemas)).endpoint("POST /a");
  expect(countTokens(page)).toBeLessThan(4500);
  expect(page).toContain("last?: string");
});
