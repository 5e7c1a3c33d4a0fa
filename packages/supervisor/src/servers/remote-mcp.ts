import { DocentError } from "@docent/common/errors";
import { fetchWith } from "@docent/common/net/fetch";
import { SdkHttpError, SSEClientTransport, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { NotSent, needsLogin } from "../calls/failures.ts";
import { describeFailure, wasRefused } from "../calls/network.ts";
import { TransportAuth } from "../logins/transport-auth.ts";
import { orAbort } from "../supervision/deadline.ts";
import type { Connected } from "../supervision/owned.ts";
import { type Endpoint, HttpStatusError, type Link, type LinkEvents } from "./link.ts";
import { McpLink } from "./mcp-link.ts";

const GOODBYE_MS = 500;

/** Connects over Streamable HTTP, or over the older SSE where the config says so or the server has nothing else. */
export async function connectRemote(
  { type, url, headers, http, login }: Endpoint,
  events: LinkEvents,
  signal: AbortSignal,
  onTrouble: () => void,
): Promise<Connected<Link>> {
  async function over(
    Transport: typeof SSEClientTransport | typeof StreamableHTTPClientTransport,
    era: "auto" | "legacy",
  ) {
    const auth = login && new TransportAuth(login, fetchWith(http));
    const { authProvider, fetch = fetchWith(http) } = auth ?? {};
    const transport = new Transport(new URL(url), { requestInit: { headers }, authProvider, fetch });
    const unauthorized = login && (() => login.required("It refused even a new token."));
    const link = new McpLink({ era, events, onTrouble, unauthorized });
    await link.connect(transport, signal).catch(async (error) => {
      await link.close();
      const isUnauthorized = error instanceof SdkHttpError && error.status === 401;
      throw auth?.refusal ?? (isUnauthorized && unauthorized ? unauthorized() : error);
    });
    const close = async () => {
      if ("terminateSession" in transport)
        await orAbort(transport.terminateSession(), AbortSignal.timeout(GOODBYE_MS)).catch(() => {});
      await link.close();
    };
    // An SSE session lasts no longer than its stream, so there any failure means that it is gone.
    const probe = (probeSignal: AbortSignal) =>
      link.probe(probeSignal).catch((error) => {
        throw transport instanceof SSEClientTransport && !probeSignal.aborted && !needsLogin(error)
          ? new NotSent(describeFailure(error))
          : error;
      });
    return { link, close, probe };
  }

  if (type === "sse") return over(SSEClientTransport, "legacy");
  try {
    return await over(StreamableHTTPClientTransport, "auto");
  } catch (error) {
    if (signal.aborted || wasRefused(error) || error instanceof DocentError) throw error;
    const status = error instanceof SdkHttpError ? error.status : undefined;
    if (status === 401 || status === 403)
      throw new HttpStatusError(
        `it answered ${status}. ${login ? "Check your account's rights, or log in with another" : 'Give it a valid token in "headers"'}`,
        status,
      );
    const failure = status ? new HttpStatusError(`it answered ${status} (${describeFailure(error)})`, status) : error;
    // Some older servers answer the newer era's first request with a 500.
    return over(StreamableHTTPClientTransport, "legacy")
      .catch((next) => (next instanceof DocentError ? Promise.reject(next) : over(SSEClientTransport, "legacy")))
      .catch((last) => Promise.reject(last instanceof DocentError ? last : failure));
  }
}
