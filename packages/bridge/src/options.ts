import { parseArgs } from "node:util";
import type { Hello } from "@docent/common/wire/bridge-protocol";

export type Options = Pick<Hello, "client" | "tools" | "compact">;

export const USAGE = `Usage: docent-mcp [--client <name>] [--tools <globs>] [--compact]

An MCP server on stdio. Name it in your client's config, or run \`docent install <client>\`.

  --client <name>  say which client this is, so that it gets the servers that are meant for it
  --tools <globs>  list only the tools that match, such as "search,files__*"
  --compact        offer other servers' tools through find_tools and call_tool
  --version        print the version`;

const FLAGS = { client: { type: "string" }, tools: { type: "string" }, compact: { type: "boolean" } } as const;

export function parseOptions(args: string[]): Options {
  // Node loads its parser on first use, which most starts can spare.
  if (args.length === 0) return { compact: false };
  const { values, tokens } = parseArgs({ args, options: FLAGS, allowPositionals: true, tokens: true });
  // Every word after `--tools` is a glob, up to the next flag.
  const words: string[] = [];
  let flag = "";
  for (const token of tokens) {
    if (token.kind === "option-terminator") continue;
    if (token.kind === "option") flag = token.name;
    else if (flag !== "tools") throw new Error(`unknown option ${token.value}`);
    if (flag === "tools" && token.value) words.push(token.value);
  }
  const options = { client: values.client, compact: values.compact === true };
  if (values.tools === undefined) return options;
  const tools = words.flatMap((word) => word.split(/[\s,]+/)).filter(Boolean);
  if (tools.length === 0) throw new Error("--tools needs at least one glob");
  return { ...options, tools };
}
