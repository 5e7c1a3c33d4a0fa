import type { RequestRun } from "../request-run.ts";
import { argumentOf, type Call } from "../running/call.ts";
import { textOf } from "../running/texts.ts";
import { builder, entryOf, opaque, text, type Value } from "../running/values.ts";
import type { Client } from "./client.ts";
import { methodFrom, typeCalled } from "./typed-calls.ts";

const SENDS = /^(Get|Post|Put|Patch|Delete)(?:String|Stream|ByteArray|(FromJson|AsJson))?(?:Async|AsAsyncEnumerable)$/;

/** As in a browser, a path with a slash at its start takes only the host from the base. */
function baseFor(url: Value | undefined, base: Value | undefined): Value | undefined {
  if (!base || !textOf(url).startsWith("/")) return base;
  return text(/^[\w+]+:\/\/[^/]*/.exec(textOf(base))?.[0] ?? "");
}

function send(call: Call, base: Value | undefined, run: RequestRun): Value | undefined {
  const [, verb] = SENDS.exec(call.name) ?? [];
  const first = argumentOf(call, 0, "requestUri", "request");
  const isMessage = /^Send(?:Async)?$/.test(call.name);
  const url = isMessage ? entryOf(first, "RequestUri") : first;
  const method = isMessage ? methodFrom(entryOf(first, "Method")) : verb;
  if (!method || !url) return undefined;
  run.request(call, { method, url, base: baseFor(url, base) });
  return opaque("response");
}

/** A message that knows its URL counts where it is made. Any other is filled in, and counts where it is sent. */
function messageOf(call: Call, run: RequestRun): Value {
  const method = argumentOf(call, 0, "Method", "method");
  const url = argumentOf(call, 1, "RequestUri", "requestUri");
  if (!url || !method) return { is: "table", entries: new Map(call.named).set("Method", method ?? text("GET")) };
  run.request(call, { method: methodFrom(method), url });
  return opaque("request");
}

function isOnClient(call: Call): boolean {
  const { receiver, name } = call;
  if (typeCalled(call) === "HttpClient" || SENDS.exec(name)?.[2]) return true;
  return receiver?.is === "opaque" && /[hH]ttpClient$/.test(receiver.name);
}

/** `HttpClient`, with its extensions for JSON. */
export const dotnetClients: Client = {
  files: /\.(?:cs|razor|cshtml)$/,
  sign: /\.(?:Get|Post|Put|Patch|Delete)(?:String|Stream|ByteArray|FromJson|AsJson)?Async\b|\bHttpRequestMessage\b/,

  onCall(call, run) {
    const { name, args, named, receiver } = call;
    const [first, second] = args;
    if (name === "HttpRequestMessage") return messageOf(call, run);
    if (name === "HttpMethod" || name === "AddQueryString") return first;
    if (name === "Uri" && second && !(second.is === "opaque" && /^(?:Relative|Absolute)/.test(second.name)))
      return text(`${textOf(baseFor(second, first)).replace(/\/$/, "")}/${textOf(second).replace(/^\//, "")}`);
    const isMade = name === "HttpClient" || (receiver && /^Create(?:Default|Http)?Client$/.test(name));
    if (isMade) return builder((next) => send(next, named.get("BaseAddress"), run) ?? opaque());
    return isOnClient(call) ? send(call, undefined, run) : undefined;
  },
};
