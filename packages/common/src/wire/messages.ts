import { isObject, type JsonObject, tryParseJson } from "../json.ts";
import { MAX_MESSAGE_BYTES } from "./lines.ts";

export type RequestId = string | number;

export interface RpcRequest {
  jsonrpc: "2.0";
  id: RequestId;
  method: string;
  params?: JsonObject;
}
export interface Notification {
  jsonrpc: "2.0";
  id?: undefined;
  method: string;
  params?: JsonObject;
}
export interface RpcResponse {
  jsonrpc: "2.0";
  id: RequestId | null;
  method?: undefined;
  result?: JsonObject;
  error?: { code: number; message: string; data?: unknown };
}
export type Message = RpcRequest | Notification | RpcResponse;

/** The request with which a client of the newer era hears notifications. It stays open while the client listens. */
export const LISTEN = "subscriptions/listen";

export const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;
export const METHOD_NOT_FOUND = -32601;
export const INVALID_PARAMS = -32602;
export const INTERNAL_ERROR = -32603;

/** `JSON.stringify` overflows the stack a few thousand levels down, so a deeper message could not be passed on. */
const MAX_DEPTH = 1000;
export const TOO_DEEP = `The JSON is nested too deeply: the limit is ${MAX_DEPTH} levels.`;

export function isTooDeep(value: unknown, levelsLeft = MAX_DEPTH): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levelsLeft === 0 || Object.values(value).some((item) => isTooDeep(item, levelsLeft - 1));
}

export function isRequestId(value: unknown): value is RequestId {
  return typeof value === "string" || Number.isSafeInteger(value);
}

export function errorResponse(id: RequestId | null, code: number, message: string): RpcResponse {
  return { jsonrpc: "2.0", id, error: { code, message } };
}

export function isMessage(value: unknown): value is Message {
  if (!isObject(value) || value.jsonrpc !== "2.0") return false;
  const { id, method, params, result, error } = value;
  if (typeof method === "string") {
    return (id === undefined || isRequestId(id)) && (params === undefined || isObject(params));
  }
  if (method !== undefined) return false;
  if (isObject(error)) return typeof error.code === "number" && typeof error.message === "string";
  return isRequestId(id) && isObject(result);
}

/** A line's message, or the error that its sender is owed. */
export function parseMessage(line: string): { message: Message } | { refusal: RpcResponse } {
  const value = tryParseJson(line);
  if (isObject(value) && value.params === null) delete value.params;
  if (isMessage(value)) {
    if (line.length <= MAX_DEPTH || !isTooDeep(value)) return { message: value };
    // Where it was a reply, the error takes its place, for whoever waits on it.
    const failure = errorResponse(value.id ?? null, INVALID_REQUEST, TOO_DEEP);
    return value.method === undefined ? { message: failure } : { refusal: failure };
  }
  if (value === undefined) {
    const text = "Parse error: the line is not valid JSON. Send one JSON-RPC message per line.";
    return { refusal: errorResponse(null, PARSE_ERROR, text) };
  }
  const cause = Array.isArray(value)
    ? "batches are not supported. Send one message per line."
    : 'a request needs "jsonrpc": "2.0", a method, a string or integer id, and an object as its params.';
  const id = isObject(value) && isRequestId(value.id) ? value.id : null;
  return { refusal: errorResponse(id, INVALID_REQUEST, `Invalid request: ${cause}`) };
}

const ID = String.raw`"id"\s*:\s*(-?\d+|"[^"\\]*")`;
const SCALAR = String.raw`"\w+"\s*:\s*"[^"\\]*"`;
const LEADING_ID = new RegExp(String.raw`^\s*\{(?:\s*${SCALAR}\s*,)*\s*${ID}`);
const TRAILING_ID = new RegExp(String.raw`${ID}(?:\s*,\s*${SCALAR})*\s*\}$`);

/** The answer to a line that was too long to parse, with its id where one end of it shows that. */
export function tooLongResponse(head: string, tail: string): RpcResponse {
  const id = tryParseJson((LEADING_ID.exec(head) ?? TRAILING_ID.exec(tail))?.[1] ?? "");
  const text = `The message is too large: the limit is ${MAX_MESSAGE_BYTES / 2 ** 20} MiB. Ask for or send less at a time.`;
  return errorResponse(isRequestId(id) ? id : null, INVALID_REQUEST, text);
}
