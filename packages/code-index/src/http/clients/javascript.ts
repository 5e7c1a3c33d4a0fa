import type { RequestRun } from "../request-run.ts";
import type { Call } from "../running/call.ts";
import { builder, entryOf, opaque, type Value } from "../running/values.ts";
import { methodNamed } from "./any-client.ts";
import type { Client } from "./client.ts";

/** Each is called with a URL and options, or with options alone, and most have a method for each verb. */
const LIBRARY =
  /^(?:axios|ky|got|ofetch(?:\.ofetch|\.\$fetch)?|\$fetch|superagent|redaxios|undici)(?:\.default)?(?:\.(\$?\w+))?$/;
const FETCH =
  /^(?:(?:window|globalThis|self)\.)?fetch$|^(?:node-fetch|cross-fetch|isomorphic-\w*fetch|undici\.fetch|use(?:Lazy)?Fetch)$/;

const JQUERY = /^(?:\$|jQuery|jquery)\.ajax$/;

const entriesOf = (options: Value | undefined) => (options?.is === "table" ? options.entries : []);
const restOf = (options: Value | undefined) =>
  options?.is === "table" ? options.rest : options?.is === "opaque" ? options : undefined;

/** jQuery also calls the method `type`. */
function withMethod(options: Value): Value {
  const type = entryOf(options, "type");
  return type && options.is === "table"
    ? { ...options, entries: new Map([["method", type], ...options.entries]) }
    : options;
}

function send(call: Call, base: Value | undefined, run: RequestRun): Value {
  const [first, second] = call.args;
  const options = first?.is === "table" ? first : second;
  const url = first?.is === "table" ? entryOf(first, "url") : first;
  // Options that are handed on may hold any method.
  const unknown = options?.is === "table" ? options.rest : options;
  const method = methodNamed(call.name) ?? entryOf(options, "method") ?? (unknown?.is === "opaque" ? unknown : "GET");
  run.request(call, { method, url: url ?? unknown, base: entryOf(options, "baseURL") ?? base });
  return opaque("response");
}

function clientWith(base: Value | undefined, run: RequestRun): Value {
  return builder((call) => {
    if (call.name === "create" || call.name === "extend") return clientWith(baseIn(call) ?? base, run);
    return call.name === "" || call.name === "request" || methodNamed(call.name) ? send(call, base, run) : opaque();
  });
}

const baseIn = ({ args: [options] }: Call) =>
  ["baseURL", "prefixUrl", "baseUrl"].map((key) => entryOf(options, key)).find(Boolean);

export const javascriptClients: Client = {
  files: /\.(?:[cm]?[jt]sx?|vue|svelte)$/,
  sign: /[fF]etch\s*(?:<[^()]*>)?\(|\b(?:axios|ky|got|superagent|supertest|XMLHttpRequest|EventSource|useSWR)\b|\.(?:inject|request|sendBeacon|ajax)\(/,

  onCall(call, run) {
    const { outside = "", name, args } = call;
    const library = LIBRARY.exec(outside);
    const [, member = ""] = library ?? [];
    if (member === "create" || member === "extend" || outside === "openapi-fetch") return clientWith(baseIn(call), run);
    if (/^supertest(?:\.agent)?$/.test(outside)) return clientWith(undefined, run);
    // `fetch(new Request(url, options))` is `fetch(url, options)`.
    if (outside === "Request")
      return {
        is: "table",
        entries: new Map([...entriesOf(args[1]), ["url", args[0] ?? opaque()]]),
        rest: restOf(args[1]),
      };
    if (JQUERY.test(outside)) return send({ ...call, args: args.map(withMethod) }, undefined, run);
    if (FETCH.test(outside) || name === "fetch") return send(call, undefined, run);
    if (library && (member === "" || member === "request" || methodNamed(member))) return send(call, undefined, run);
    if (outside === "EventSource" || name === "useSWR") run.request(call, { method: "GET", url: args[0] });
    else if (name === "sendBeacon") run.request(call, { method: "POST", url: args[0] });
    else if (outside === "XMLHttpRequest().open") run.request(call, { method: args[0] ?? "GET", url: args[1] });
    else return undefined;
    return opaque();
  },
};
