import { LineTransport } from "@docent/common/wire/line-transport";
import type { DaemonLog } from "../logs/daemon-log.ts";
import type { Command } from "../processes/child.ts";
import type { Driver, StartContext } from "../supervision/driver.ts";
import type { Host } from "../supervision/host.ts";
import { startOwned } from "../supervision/owned.ts";
import { DirectRequests } from "./direct-requests.ts";
import type { Link, LinkEvents } from "./link.ts";

const NEW_ERA_ONLY = -32022;

/** A server that speaks MCP on its stdio. Anything else that it prints goes to its log. */
export function stdioDriver(host: Host, log: DaemonLog, command: () => Command, events: LinkEvents): Driver<Link> {
  let era: "legacy" | "auto" = "legacy";

  async function start(context: StartContext) {
    // Loaded here, so that a supervisor with no server running stays small.
    const { McpLink } = await import("./mcp-link.ts");
    return startOwned<Link>(host, log, command(), context, async ({ stdin, stdout }, signal) => {
      if (!stdin || !stdout) throw new Error("It has no stdio.");
      const direct = new DirectRequests(stdout, stdin);
      const transport = new LineTransport(stdout, stdin, {
        intercept: (message) => direct.take(message),
        onStray: (line) => log.write(line),
      });
      const link = new McpLink({ era, events, direct });
      await link.connect(transport, signal).catch((error) => {
        if (error?.code === NEW_ERA_ONLY) era = "auto";
        throw error;
      });
      return { link, probe: (signal) => link.probe(signal), close: () => link.close() };
    });
  }

  return {
    start(context) {
      const tried = era;
      return start(context).catch((error) => (era === tried ? Promise.reject(error) : start(context)));
    },
  };
}
