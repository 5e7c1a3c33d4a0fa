import { messageOf } from "@docent/common/errors";
import { currentInstall } from "@docent/common/install";
import { isObject, type JsonObject } from "@docent/common/json";
import { INTERNAL_ERROR, type RpcRequest, type RpcResponse } from "@docent/common/wire/messages";
import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  LOG_LEVEL_META_KEY,
  PROTOCOL_VERSION_META_KEY,
  SERVER_INFO_META_KEY,
} from "@modelcontextprotocol/server";
import { RpcError } from "../calls/failures.ts";
import type { Incoming, Session } from "./session.ts";

// Plain tool calls bypass the SDK, whose repeated checks of each message cost more than the call.

const REVISION = "2026-07-28";
const ENVELOPE: string[] = [
  PROTOCOL_VERSION_META_KEY,
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  LOG_LEVEL_META_KEY,
];

/** Whatever is unusual, such as another revision or the answer to a question, is left to the SDK. */
export function isPlainCall({ client: { era } }: Session, { method, params = {} }: RpcRequest): boolean {
  // The SDK would turn the older era's code for a missing resource into the newer era's.
  if (method === "resources/read") return era === "legacy";
  if (method !== "tools/call") return false;
  if (era !== "modern") return era === "legacy";
  const { _meta: meta, requestState, inputResponses } = params;
  const hasEnvelope =
    isObject(meta) && meta[PROTOCOL_VERSION_META_KEY] === REVISION && isObject(meta[CLIENT_CAPABILITIES_META_KEY]);
  return hasEnvelope && requestState === undefined && inputResponses === undefined;
}

export async function callDirectly(
  session: Session,
  { id, method, params = {} }: RpcRequest,
  { signal, notify }: Pick<Incoming, "signal" | "notify">,
): Promise<RpcResponse> {
  try {
    if (session.client.era === "legacy")
      return { jsonrpc: "2.0", id, result: await session.answer("legacy", method, params, { id, signal, notify }) };
    const envelope = isObject(params._meta) ? params._meta : {};
    const _meta = Object.fromEntries(Object.entries(envelope).filter(([key]) => !ENVELOPE.includes(key)));
    const result = await session.answer("modern", method, { ...params, _meta }, { id, signal, notify, envelope });
    return { jsonrpc: "2.0", id, result: stamped(result) };
  } catch (error) {
    const { code, data } = error instanceof RpcError ? error : { code: INTERNAL_ERROR, data: undefined };
    return { jsonrpc: "2.0", id, error: { code, message: messageOf(error), data } };
  }
}

function stamped(result: JsonObject): JsonObject {
  const serverInfo = { name: "docent", version: currentInstall().version };
  return {
    resultType: "complete",
    ...result,
    _meta: { [SERVER_INFO_META_KEY]: serverInfo, ...(isObject(result._meta) && result._meta) },
  };
}
