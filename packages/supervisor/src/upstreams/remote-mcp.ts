import { SdkHttpError, SSEClientTransport, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { ServerConfig } from "../config/schema.ts";
import type { Connected } from "../processes/owned.ts";
import { orAbort } from "../supervision/deadline.ts";
import type { Link, LinkEvents } from "./link.ts";
import { McpLink } from "./mcp-link.ts";
import { wasRefused } from "./network.ts";

const GOODBYE_MS = 500;

/** Connects over Streamable HTTP, or over the older SSE where the config says so or the server has nothing else. */
export async function connectRemote(
  { type, url, headers }: Pick<ServerConfig, "type" | "headers"> & { url: string },
  events: LinkEvents,
  onTrouble: () => void,
  signal: AbortSignal,
): Promise<Connected<Link>> {
  async function over(
    Transport: typeof SSEClientTransport | typeof StreamableHTTPClientTransport,
    era: "auto" | "legacy",
  ) {
    const transport = new Transport(new URL(url), { requestInit: { headers } });
    const link = new McpLink({ era, events, onTrouble });
    await link.connect(transport, signal).catch(async (error) => {
      await link.close();
      throw error;
    });
    const close = async () => {
      if ("terminateSession" in transport)
        await orAbort(transport.terminateSession(), AbortSignal.timeout(GOODBYE_MS)).catch(() => {});
      await link.close();
    };
    return { link, close, probe: (probeSignal: AbortSignal) => link.probe(probeSignal) };
  }

  if (type === "sse") return over(SSEClientTransport, "legacy");
  try {
    return await over(StreamableHTTPClientTransport, "auto");
  } catch (error) {
    if (error instanceof SdkHttpError && [401, 403].includes(error.status)) {
      throw new Error(`it answered ${error.status}. Give it a valid token in "headers"; Docent does no OAuth`);
    }
    if (signal.aborted || wasRefused(error)) throw error;
    // Some older servers answer the newer era's first request with a 500.
    return over(StreamableHTTPClientTransport, "legacy")
      .catch(() => over(SSEClientTransport, "legacy"))
      .catch(() => Promise.reject(error));
  }
}
