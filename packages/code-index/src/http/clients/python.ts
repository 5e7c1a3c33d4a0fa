import type { RequestRun } from "../request-run.ts";
import { argumentOf, type Call } from "../running/call.ts";
import { builder, opaque, type Value } from "../running/values.ts";
import { methodNamed } from "./any-client.ts";
import type { Client } from "./client.ts";

const MAKES_CLIENT =
  /^(?:requests\.[sS]ession|httpx\.(?:Async)?Client|aiohttp\.ClientSession|urllib3\.PoolManager|.*\.(?:Test|API)Client)$/;

function send(call: Call, base: Value | undefined, run: RequestRun): Value | undefined {
  const takesMethod = call.name === "request" || call.name === "stream";
  const method = takesMethod ? argumentOf(call, 0, "method") : methodNamed(call.name);
  if (!method) return undefined;
  run.request(call, { method, url: argumentOf(call, takesMethod ? 1 : 0, "url", "path"), base });
  return opaque("response");
}

export const pythonClients: Client = {
  files: /\.py$/,
  sign: /\b(?:requests|httpx|aiohttp|urlopen)\b[.(]|\.request\(|(?:client|session)\.(?:get|delete|head)\(/,

  onCall(call, run) {
    const { outside = "", named, receiver } = call;
    if (MAKES_CLIENT.test(outside)) return builder((next) => send(next, named.get("base_url"), run));
    const isTyped =
      receiver?.is === "opaque" && /(?:Client|ClientSession|requests\.Session)$/.test(receiver.type?.type.name ?? "");
    if (
      /^(?:requests|httpx)\.\w+$/.test(outside) ||
      (isTyped && /^(?:Test|Async|Flask|API|httpx\.)/.test(receiver.type?.type.name ?? ""))
    ) {
      return send(call, undefined, run);
    }
    if (outside !== "urllib.request.urlopen") return undefined;
    run.request(call, { method: argumentOf(call, 1, "data") ? "POST" : "GET", url: argumentOf(call, 0, "url") });
    return opaque("response");
  },
};
