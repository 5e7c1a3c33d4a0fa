import { fetchWith } from "@docent/common/net/fetch";
import { SdkHttpError, SSEClientTransport, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { NotSent } from "../calls/failures.ts";
import { describeFailure, wasRefused } from "../calls/network.ts";
import { orAbort } from "../supervision/deadline.ts";
import type { Connected } from "../supervision/owned.ts";
import { type Endpoint, HttpStatusError, type Link, type LinkEvents } from "./link.ts";
import { McpLink } from "./mcp-link.ts";

const GOODBYE_MS = 500;

/** Connects over Streamable HTTP, or over the older SSE where the config says so or the server has nothing else. */
export async function connectRemote(
  { type, url, headers, http }: Endpoint,
  events: LinkEvents,
  signal: AbortSignal,
  onTrouble: () => void,
): Promise<Connected<Link>> {
  async function over(
    Transport: typeof SSEClientTransport | typeof StreamableHTTPClientTransport,
    era: "auto" | "legacy",
  ) {
    const transport = new Transport(new URL(url), { requestInit: { headers }, fetch: fetchWith(http) });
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
    // An SSE session lasts no longer than its stream, so there any failure means that it is gone.
    const probe = (probeSignal: AbortSignal) =>
      link.probe(probeSignal).catch((error) => {
        throw transport instanceof SSEClientTransport && !probeSignal.aborted
          ? new NotSent(describeFailure(error))
          : error;
      });
    return { link, close, probe };
  }

  if (type === "sse") return over(SSEClientTransport, "legacy");
  try {
    return await over(StreamableHTTPClientTransport, "auto");
  } catch (error) {
    if (signal.aborted || wasRefused(error)) throw error;
    const status = error instanceof SdkHttpError ? error.status : undefined;
    if (status === 401 || status === 403)
      throw new HttpStatusError(
        `it answered ${status}. Give it a valid token in "headers"; Docent does no OAuth`,
        status,
      );
    const failure = status ? new HttpStatusError(`it answered ${status} (${describeFailure(error)})`, status) : error;
    // Some older servers answer the newer era's first request with a 500.
    return over(StreamableHTTPClientTransport, "legacy")
      .catch(() => over(SSEClientTransport, "legacy"))
      .catch(() => Promise.reject(failure));
  }
}
