import * as z from "zod";
import type { JsonObject } from "../json.ts";
import type { ToolDefinition } from "./definition.ts";

/** Bounds are checked on every call and named in its error, so the listing spends no tokens on them. */
const UNLISTED = ["minimum", "maximum", "minLength", "maxLength", "additionalProperties"];

export function listedTool({ name, description, annotations, input }: ToolDefinition) {
  const { $schema: _, ...schema } = z.toJSONSchema(input, {
    io: "input",
    override({ jsonSchema }) {
      for (const keyword of UNLISTED) delete jsonSchema[keyword];
    },
  });
  const inputSchema: JsonObject & { type: "object" } = { ...schema, type: "object" };
  return { name, description, inputSchema, annotations };
}
