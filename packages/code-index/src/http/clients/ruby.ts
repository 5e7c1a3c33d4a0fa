import { dottedName } from "../../languages/sketch/code.ts";
import type { RequestRun } from "../request-run.ts";
import { METHODS } from "../router.ts";
import { argumentOf, type Call } from "../running/call.ts";
import { lineageOf } from "../running/members.ts";
import { textOf } from "../running/texts.ts";
import { builder, entryOf, opaque, text, type Value } from "../running/values.ts";
import { looksLikeUrl } from "./any-client.ts";
import { baseFor } from "./base-url.ts";
import type { Client } from "./client.ts";

/** Each has a method for each verb, which takes the URL first. */
const LIBRARY = /^(?:Net\.HTTP(?:\(\))?|HTTParty|RestClient|Excon|Typhoeus|HTTPX?(?:\.\w+\(\))*)\.(\w+)$/;

const verbOf = (name: string) =>
  METHODS.find((method) => method === name.replace(/_(?:response|form)$|^request_/, "").toUpperCase());

/** A block may set the URL, as in `connection.post { |request| request.url "/a" }`. */
async function sendByFaraday(call: Call, base: Value | undefined, run: RequestRun): Promise<Value> {
  const { name, args } = call;
  const takesMethod = name === "run_request";
  const method = takesMethod ? args[0] : verbOf(name);
  if (!method) return opaque(name);
  let url = args.filter(({ is }) => is !== "function")[takesMethod ? 1 : 0];
  const request = builder((next) => {
    if (next.name === "url") url = next.args[0];
    return opaque();
  });
  const block = args.at(-1);
  if (block?.is === "function") await run.invoke(block, [request]);
  run.request(call, url ? { method, url, base: baseFor(url, base) } : { method, url: base });
  return opaque("response");
}

/** For a call on a class that includes HTTParty: its `base_uri`, or an empty text. */
async function baseOfParty({ receiver, scope }: Call, run: RequestRun): Promise<Value | undefined> {
  const self = receiver ?? scope.get("this");
  const owner = self?.is === "instance" ? self.of : self;
  const lineage = owner?.is === "class" ? await lineageOf(owner, run) : [];
  if (!lineage.some((one) => one.is === "opaque" && one.name === "HTTParty")) return undefined;
  for (const holder of lineage.filter((one) => one.is === "class")) {
    const calls = holder.code.members.filter((member) => member.is === "call");
    const written = calls.find(({ callee }) => dottedName(callee) === "base_uri")?.args[0]?.value;
    if (!written) continue;
    const base = await run.evaluateBeside(written, holder);
    return /^[\w.-]+(?:[:/]\w|$)/.test(textOf(base)) ? text(`http://${textOf(base)}`) : base;
  }
  return text("");
}

export const rubyClients: Client = {
  files: /\.(?:rb|rake)$/,
  sign: /\b(?:Net::HTTP|Faraday|HTTParty|RestClient|Excon|Typhoeus|HTTPX?\.)|(?:conn|connection|client|http|self\.class)\.(?:get|delete|head|run_request)\b/,

  async onCall(call, run) {
    const { outside = "", name, args } = call;
    if (outside === "URI.parse") return args[0];
    if (outside === "Faraday") {
      const base = argumentOf(call, 0, "url");
      const url = base?.is === "function" ? undefined : (entryOf(base, "url") ?? base);
      return builder((next) => sendByFaraday(next, url, run));
    }
    if (/^Faraday\.\w+$/.test(outside) && verbOf(name)) return sendByFaraday(call, undefined, run);
    const method = verbOf(name);
    if (!method || !args[0]) return undefined;
    const base = LIBRARY.test(outside) ? undefined : await baseOfParty(call, run);
    if (!base && !LIBRARY.test(outside)) return undefined;
    run.request(call, { method, url: args[0], base: textOf(base) === "" ? undefined : base });
    return opaque("response");
  },
};

/** Rails' request and integration tests, and Rack::Test. */
export const rubyTestClient: Client = {
  files: /(?:^|\/)(?:spec|test)\/.*\.rb$|_(?:spec|test)\.rb$/,
  sign: /(?:^|\{)[ \t]*(?:get|post|put|patch|delete|head)[ (]+[^\s:=]/m,

  onCall(call, run) {
    const { name, args, receiver, place } = call;
    const [url] = args;
    if (receiver) return undefined;
    if (/_(?:path|url)$/.test(name)) return run.urlOfRoute(name.replace(/_(?:path|url)$/, ""), place.path);
    const method = verbOf(name);
    // With `to` or a block, a test declares a route of its own.
    if (!method || call.named.has("to") || args.at(-1)?.is === "function") return undefined;
    if (looksLikeUrl(url) || (url?.is === "opaque" && url.isGiven)) run.request(call, { method, url });
    return opaque("response");
  },
};
