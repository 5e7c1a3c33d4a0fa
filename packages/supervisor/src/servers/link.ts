import type { JsonObject } from "@docent/common/json";
import type { HttpClient } from "@docent/common/net/http";
import type { Progress } from "@docent/common/tools/definition";
import * as z from "zod";
import type { Question } from "../calls/client.ts";
import { listOf } from "../calls/lenient-list.ts";
import type { ServerLogin } from "../logins/server-login.ts";

const named = z.looseObject({ name: z.string() });

export const offerSchema = z.object({
  tools: listOf(named).default([]),
  prompts: listOf(named).default([]),
  resources: listOf(z.looseObject({ uri: z.string() })).default([]),
  resourceTemplates: listOf(z.looseObject({ uriTemplate: z.string() })).default([]),
  capabilities: z.record(z.string(), z.unknown()).default({}),
  instructions: z.string().optional(),
  /** The server's own. */
  version: z.string().optional(),
});

/** All that a server lists. */
export type Offer = z.infer<typeof offerSchema>;

export interface RequestOptions {
  signal: AbortSignal;
  onProgress?(update: Progress): void;
  /** Those of the client whose request this is. */
  capabilities?: JsonObject;
}

/** A connection to a running server, of any kind. */
export interface Link {
  /** It hears a client's capabilities in each request, as the newer era has it, or has no use for them. */
  readonly isStateless: boolean;
  /** Rejects with `RpcError` or `NotSent`; after any other error the outcome is unknown. */
  request(method: string, params: JsonObject, options: RequestOptions): Promise<JsonObject>;
  fetchOffer(signal: AbortSignal): Promise<Offer>;
  /** Makes these the resources whose updates the server reports. */
  watch(uris: string[], signal: AbortSignal): Promise<void>;
  rootsChanged(): void;
}

export interface LinkEvents {
  /** What to tell the server that its client can do. It is asked once for each connection. */
  capabilities(): JsonObject;
  /** The methods, besides MCP's, with which it may ask a question. */
  ownQuestions?: string[];
  notification(method: string, params: JsonObject): void;
  question(question: Question, signal: AbortSignal): Promise<JsonObject>;
}

/** Where a server listens for HTTP, and the client that reaches it. */
export interface Endpoint {
  type: string | undefined;
  url: string;
  headers: Record<string, string>;
  http: HttpClient;
  /** Absent where it has no login, such as with a token in `headers`. */
  login?: ServerLogin;
}

/** An HTTP server answered, so it lives, but not with what was asked for. */
export class HttpStatusError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}
