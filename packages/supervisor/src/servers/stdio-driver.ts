import { LineTransport } from "@docent/common/wire/line-transport";
import { RpcError } from "../calls/failures.ts";
import type { DaemonLog } from "../logs/daemon-log.ts";
import type { Command } from "../processes/child.ts";
import type { Driver, StartContext } from "../supervision/driver.ts";
import type { Host } from "../supervision/host.ts";
import { Refused, startOwned } from "../supervision/owned.ts";
import { DirectRequests } from "./direct-requests.ts";
import type { Link, LinkEvents } from "./link.ts";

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
        if (!(error instanceof RpcError)) throw error;
        // How a server of the newer era refuses `initialize` is its own choice.
        era = "auto";
        throw new Refused(`It refused to connect: ${log.redact(error.message)}`);
      });
      return { link, probe: (signal) => link.probe(signal), close: () => link.close(), endsWithInput: true };
    });
  }

  return {
    async start(context) {
      const tried = era;
      try {
        return await start(context);
      } catch (refusal) {
        if (era === tried) throw refusal;
        return start(context).catch(() => {
          era = tried;
          throw refusal;
        });
      }
    },
  };
}
