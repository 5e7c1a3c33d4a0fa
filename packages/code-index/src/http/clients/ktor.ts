import type { RequestRun } from "../request-run.ts";
import { argumentOf, type Call } from "../running/call.ts";
import { textOf } from "../running/texts.ts";
import { builder, type Closure, opaque, text, type Value } from "../running/values.ts";
import type { Client } from "./client.ts";
import { methodFrom, typeCalled, verbNamed } from "./typed-calls.ts";

const SETS_URL = /^(?:url|takeFrom|path|appendPathSegments)$/;

/** The URL after a request's block has run, as in `{ url { path("users") } }`. */
async function urlAfter(block: Closure, start: Value | undefined, run: RequestRun): Promise<Value | undefined> {
  let url = start;
  const request: Value = builder(async ({ name, args }) => {
    const [given] = args;
    if (given?.is === "function") await run.invoke({ ...given, self: request }, []);
    else if (name === "url" || name === "takeFrom") url = given;
    else if (SETS_URL.test(name)) url = text([textOf(url), ...args.map((one) => textOf(one))].join("/"));
    return undefined;
  });
  await run.invoke({ ...block, self: request }, []);
  return url;
}

async function methodIn(block: Closure | undefined, run: RequestRun): Promise<Value | string> {
  const assigned = block?.code.body.filter((one) => one.is === "assign").find(({ target }) => target.name === "method");
  return block && assigned?.value ? methodFrom(await run.evaluateBeside(assigned.value, block)) : "GET";
}

async function isOnClient(call: Call, run: RequestRun): Promise<boolean> {
  const isNamedSo = call.receiver?.is === "opaque" && /[cC]lient$/.test(call.receiver.name);
  if (!isNamedSo && typeCalled(call) !== "HttpClient") return false;
  return (await run.sources.textOf(call.place.path)).includes("io.ktor.client");
}

export const ktorClient: Client = {
  files: /\.kt$/,
  sign: /[cC]lient\s*\.(?:get|delete|head|request|submitForm|prepare)\w*\s*[({<]/,

  async onCall(call, run) {
    const self = call.scope.get("this");
    if (!call.receiver && self?.is === "builder" && SETS_URL.test(call.name)) return (await self.onCall(call)) ?? self;
    const name = call.name.replace(/^prepare/, "").toLowerCase();
    const verb = name.startsWith("submitform") ? "POST" : verbNamed(name);
    if ((!verb && name !== "request") || !(await isOnClient(call, run))) return undefined;
    const first = argumentOf(call, 0, "urlString", "url");
    const start = first?.is === "function" ? undefined : first;
    const block = call.args.findLast((one) => one.is === "function");
    const url = block ? await urlAfter(block, start, run) : start;
    if (url) run.request(call, { method: verb ?? (await methodIn(block, run)), url });
    return opaque("response");
  },
};
