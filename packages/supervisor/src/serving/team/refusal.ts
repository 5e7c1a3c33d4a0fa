import type { ServerResponse } from "node:http";
import { errorResponse, INVALID_REQUEST } from "@docent/common/wire/messages";
import { sendJson } from "../json-http.ts";

export interface Refusal {
  status: number;
  message: string;
  headers?: Record<string, string>;
}

/** As a JSON-RPC error, which is what clients know how to show. */
export function refuse(response: ServerResponse, { status, message, headers }: Refusal): void {
  sendJson(response, status, errorResponse(null, INVALID_REQUEST, message), headers);
}
