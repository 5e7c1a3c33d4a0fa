import { defineTool } from "@docent/common/tools/definition";
import * as z from "zod";

export const findTools = defineTool({
  name: "find_tools",
  description: "Search the tools of the user's other MCP servers. Returns their schemas, for call_tool.",
  annotations: { readOnlyHint: true, openWorldHint: false },
  input: z.object({
    query: z.string().max(2000).describe("The task in words, or a server's or tool's name"),
    limit: z.int().min(1).default(5),
  }),
  output: z.object({
    tools: z.array(
      z.object({
        name: z.string(),
        description: z.string().optional(),
        inputSchema: z.unknown(),
        annotations: z.unknown().optional(),
      }),
    ),
    total: z.number(),
  }),
});

export const callTool = defineTool({
  name: "call_tool",
  description: "Call a tool that find_tools returned.",
  annotations: { readOnlyHint: false },
  input: z.object({ name: z.string(), arguments: z.looseObject({}).optional() }),
  output: z.looseObject({}),
});

export const COMPACT_TOOLS = [findTools, callTool];
