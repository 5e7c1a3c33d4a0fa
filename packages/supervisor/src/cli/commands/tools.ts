import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import * as z from "zod";
import { request } from "../../operations/supervisor-client.ts";
import { counted, type JsonOption, print, table } from "../output.ts";

const listing = z.object({
  tools: z.array(z.object({ name: z.string(), description: z.string(), inputSchema: z.unknown(), server: z.string() })),
});

const sum = (items: { tokens: number }[]) => items.reduce((total, { tokens }) => total + tokens, 0);

export async function tools(options: JsonOption): Promise<void> {
  const costed = listing.parse(await request("/mcp/tools")).tools.map(({ server, ...tool }) => {
    return { ...tool, server, tokens: countTokens(JSON.stringify(tool), { disallowedSpecial: new Set() }) };
  });
  const servers = [...new Set(costed.map(({ server }) => server))].map((server) => {
    const own = costed.filter((tool) => tool.server === server);
    return { server, tools: own.length, tokens: sum(own) };
  });
  const text = [
    table(
      ["TOOL", "SERVER", "TOKENS"],
      costed.map(({ name, server, tokens }) => [name, server, String(tokens)]),
    ),
    table(
      ["SERVER", "TOOLS", "TOKENS"],
      servers.map((each) => [each.server, String(each.tools), String(each.tokens)]),
    ),
    `${counted(costed.length, "tool")}, ${counted(sum(costed), "token")} (o200k) in names, descriptions and input schemas.`,
  ];
  print(options, { tools: costed, count: costed.length, servers, tokens: sum(costed) }, text.join("\n\n"));
}
