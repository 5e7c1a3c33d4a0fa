import type { Tool as ListedTool } from "@modelcontextprotocol/server";
import * as z from "zod";
import type { ToolDefinition } from "./definition.ts";

/** Bounds are checked on every call and named in its error, so the listing spends no tokens on them. */
const UNLISTED = ["$schema", "minimum", "maximum", "minLength", "maxLength", "additionalProperties"];

export function listedTool({ name, description, annotations, input }: ToolDefinition): ListedTool {
  const schema = z.toJSONSchema(input, { io: "input" });
  const compact = JSON.parse(JSON.stringify(schema, (key, value) => (UNLISTED.includes(key) ? undefined : value)));
  return { name, description, inputSchema: compact, annotations };
}
