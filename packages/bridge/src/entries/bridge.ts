#!/usr/bin/env node
import { messageOf } from "@docent/common/errors";
import { currentInstall } from "@docent/common/install";
import { docentPaths } from "@docent/common/paths";
import { parseOptions, USAGE } from "../options.ts";
import { Relay } from "../relay.ts";

function workingFolder(): string {
  try {
    return process.cwd();
  } catch {
    return "/";
  }
}

const args = process.argv.slice(2);
if (args.includes("--help") || args.includes("-h")) console.log(USAGE);
else if (args.includes("--version")) console.log(currentInstall().version);
else {
  try {
    const { pid, env } = process;
    const hello = { ...parseOptions(args), install: currentInstall(), pid, env, cwd: workingFolder() };
    new Relay(docentPaths(), hello).run();
  } catch (error) {
    console.error(`docent-mcp: ${messageOf(error)}\n\n${USAGE}`);
    process.exitCode = 2;
  }
}
