import { expect, test } from "vitest";
import { coerceArguments } from "../../src/catalog/coerce.ts";
import { repairTool } from "../../src/catalog/repair.ts";

test.each([
  [{ type: "number" }, "1.5", 1.5],
  [{ type: "integer" }, "1.5", "1.5"],
  [{ type: "integer" }, "9007199254740993", "9007199254740993"],
  [{ type: "boolean" }, "false", false],
  [{ type: ["string", "number"] }, "7", "7"],
  [{ anyOf: [{ type: "integer" }, { type: "null" }] }, "7", 7],
  [{}, "7", "7"],
  [{ type: "array", items: { type: "number" } }, '["1", 2]', [1, 2]],
  [{ $ref: "#/$defs/point" }, '{"x": "3"}', { x: 3 }],
  [{ type: "object" }, "[1]", "[1]"],
])("under %j, %j becomes %j", (property, sent, received) => {
  const schema = {
    type: "object",
    properties: { value: property },
    $defs: { point: { type: "object", properties: { x: { type: "number" } } } },
  };
  expect(coerceArguments({ value: sent }, schema, schema)).toEqual({ value: received });
});

test("a sound tool is listed as it is", () => {
  const tool = {
    name: "t",
    title: "T",
    inputSchema: { $schema: "http://json-schema.org/draft-07/schema#", type: "object" },
    _meta: { a: 1 },
  };
  expect(repairTool(tool)).toEqual({ tool, faults: [] });
});

test("a top-level oneOf becomes one object that requires what every branch does", () => {
  const branch = (kind, key) => ({
    properties: { kind: { const: kind }, [key]: { type: "string" } },
    required: ["kind", key],
  });
  const { tool } = repairTool({
    name: "t",
    inputSchema: { oneOf: [branch("a", "id"), { $ref: "#/$defs/b" }], $defs: { b: branch("b", "url") } },
  });
  expect(tool.inputSchema).toMatchObject({
    type: "object",
    required: ["kind"],
    properties: { kind: { anyOf: [{ const: "a" }, { const: "b" }] }, id: {}, url: {} },
  });
  expect(tool.inputSchema.oneOf).toBeUndefined();
});

test("a draft-07 outputSchema loses its dialect, or is left out where that would change its meaning", () => {
  const repaired = (properties) =>
    repairTool({
      name: "t",
      outputSchema: { $schema: "http://json-schema.org/draft-07/schema#", type: "object", properties },
    }).tool.outputSchema;
  expect(repaired({ a: { type: "string" } })).toEqual({ type: "object", properties: { a: { type: "string" } } });
  expect(repaired({ pair: { items: [{}, {}] } })).toBeUndefined();
});

test("a tool that would make a client refuse the whole list is withheld", () => {
  expect(repairTool({ name: "t", annotations: { readOnlyHint: "yes" } })).toEqual({
    faults: [expect.stringContaining("annotations.readOnlyHint")],
  });
});
