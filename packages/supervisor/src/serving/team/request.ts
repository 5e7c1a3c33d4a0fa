/** How the catalog sees everyone who comes over HTTP. */
export const REMOTE = { caller: { remote: true }, compact: false };

/** A request to `/mcp` that has passed the guard and the limits. */
export interface McpRequest {
  web: Request;
  body: unknown;
  /** The caller can read server-sent events. */
  wantsStream: boolean;
  /** Aborts when the reply is over. */
  ended: AbortSignal;
}
