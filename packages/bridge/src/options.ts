import type { Hello } from "@docent/common/wire/bridge-protocol";

export type Options = Pick<Hello, "tools" | "compact">;

export const USAGE = `Usage: docent-mcp [--tools <globs>] [--compact]

An MCP server on stdio. Name it in your client's config, or run \`docent install <client>\`.

  --tools <globs>  list only the tools that match, such as "search,files__*"
  --compact        offer other servers' tools through find_tools and call_tool
  --version        print the version`;

/** Written by hand, since the bridge loads no library. */
export function parseOptions(args: string[]): Options {
  const options: Options = { compact: false };
  const words = args.flatMap((arg) => (arg.startsWith("--tools=") ? ["--tools", arg.slice("--tools=".length)] : [arg]));
  let inGlobs = false;
  for (const word of words) {
    if (word === "--compact") options.compact = true;
    else if (word === "--tools") options.tools ??= [];
    else if (inGlobs && !word.startsWith("--")) options.tools?.push(...word.split(/[\s,]+/).filter(Boolean));
    else throw new Error(`unknown option ${word}`);
    if (word.startsWith("--")) inGlobs = word === "--tools";
  }
  if (options.tools?.length === 0) throw new Error("--tools needs at least one glob");
  return options;
}
