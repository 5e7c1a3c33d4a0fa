import type { Install } from "../install.ts";

// A bridge connects with an HTTP upgrade on the socket. After it, both sides send JSON-RPC lines.

export const BRIDGE_PATH = "/bridge";
export const BRIDGE_PROTOCOL = "docent-bridge/1";
/** Holds a `Hello` as percent-encoded JSON. */
export const HELLO_HEADER = "docent-hello";

/** On the socket's other routes: the caller's folder, percent-encoded, against which relative paths resolve. */
export const FOLDER_HEADER = "docent-cwd";
/** On those routes too: the caller's variables as percent-encoded JSON, for its own copies of servers. */
export const ENVIRONMENT_HEADER = "docent-env";

export interface Hello {
  install: Install;
  pid: number;
  cwd: string;
  /** Which client it serves, for the config's `visibleTo`. */
  client?: string;
  /** What the client gave it, and would have given a server. */
  env?: NodeJS.ProcessEnv;
  /** Globs that narrow this client's tools. */
  tools?: string[];
  compact: boolean;
  /** The client was connected before, so the lists that it holds may be out of date. */
  resumed: boolean;
}

/** From the supervisor: `{reason, drained}`. With `drained`, it never read the requests that it left unanswered. */
export const GOODBYE = "docent/goodbye";
export type GoodbyeReason = "stop" | "upgrade" | "restart";

/** From the bridge: `{ids}` of the requests that follow and that an earlier supervisor may have acted on. */
export const RESENT = "docent/resent";

/** From the bridge, and echoed, to tell a slow call from a frozen supervisor. */
export const HEARTBEAT = "docent/heartbeat";
