import type { Code } from "../../languages/sketch/code.ts";
import type { RequestRun } from "../request-run.ts";
import { METHODS } from "../router.ts";
import { argumentOf, type Call } from "../running/call.ts";
import { knownText, textOf } from "../running/texts.ts";
import { type Builder, builder, entryOf, opaque, type Value } from "../running/values.ts";
import { methodNamed } from "./any-client.ts";
import { baseFor } from "./base-url.ts";
import type { Client } from "./client.ts";

const MAKES_CLIENT = /^(?:GuzzleHttp\.Client|Symfony\.Component\.HttpClient\.HttpClient\.create(?:ForBaseUri)?)$/;
const MAKES_REQUEST = /^(?:GuzzleHttp|Nyholm)\.Psr7\.Request$/;
const HTTP_FACADE = /^(?:Illuminate\.Support\.Facades\.)?Http\.\w+$/;
const CLIENT_TYPE = /^(?:GuzzleHttp\.Client(?:Interface)?|Symfony\..*\.(?:HttpClientInterface|KernelBrowser))$/;
const TAKES_METHOD = /^(?:request|requestAsync|jsonRequest|xmlHttpRequest|createRequest)$/;

const isMethod = (value: Value | undefined) => METHODS.includes(knownText(value)?.toUpperCase() ?? "");

function send(call: Call, takesMethod: boolean, base: Value | undefined, run: RequestRun): Value {
  const method = takesMethod ? argumentOf(call, 0, "method") : methodNamed(call.name);
  const url = argumentOf(call, takesMethod ? 1 : 0, "uri", "url");
  if (method && url) run.request(call, { method, url, base });
  return opaque("response");
}

/** Guzzle's client, or Symfony's. */
function clientWith(base: Value | undefined, run: RequestRun): Builder {
  return builder((call) => {
    const { name, args } = call;
    if (name === "withOptions") return clientWith(entryOf(args[0], "base_uri") ?? base, run);
    const takesMethod = TAKES_METHOD.test(name);
    return send(call, takesMethod, baseFor(args[takesMethod ? 1 : 0], base), run);
  });
}

/** Laravel's `Http`, whose other methods only set options. */
function pendingRequest(base: Value | undefined, run: RequestRun): Builder {
  return builder((call) => {
    const { name, args } = call;
    if (name === "baseUrl") return pendingRequest(args[0], run);
    return name === "send" || methodNamed(name) ? send(call, name === "send", base, run) : pendingRequest(base, run);
  });
}

async function isTypedAsClient({ receiver }: Call, run: RequestRun): Promise<boolean> {
  const declared = receiver?.is === "opaque" ? receiver.type : undefined;
  const type = declared && (await run.outsideNamed(declared.path, declared.type.name));
  return CLIENT_TYPE.test(type?.outside ?? "");
}

export const phpClients: Client = {
  files: /\.php$/,
  sign: /\bHttp::|->(?:request|requestAsync|jsonRequest|xmlHttpRequest|createRequest)\(|[cC]lient(?:\(\))?->(?:get|delete|head)|new [\w\\]*Request\(\s*['"$]/,

  async onCall(call, run) {
    const { outside = "", name, args } = call;
    const [first, second] = args;
    if (outside === "route") return run.urlOfRoute(textOf(first), call.place.path);
    if (outside === "url" && first) return first;
    if (MAKES_CLIENT.test(outside))
      return clientWith(name === "createForBaseUri" ? first : entryOf(first, "base_uri"), run);
    if (HTTP_FACADE.test(outside)) return pendingRequest(undefined, run).onCall(call);
    const isRequest = TAKES_METHOD.test(name) && isMethod(first) && second !== undefined;
    if (isRequest || MAKES_REQUEST.test(outside)) return send(call, true, undefined, run);
    return (await isTypedAsClient(call, run)) ? clientWith(undefined, run).onCall(call) : undefined;
  },
};

/** Whether a chain of calls begins with `$this`, or with a function as in Pest, and passes through no field. */
function isOnTest(callee: Code): boolean {
  if (callee.is === "name") return !/^(?:app|config|collect|cache|session|request)$/.test(callee.name);
  if (callee.is !== "member") return false;
  const { of } = callee;
  return of.is === "call" ? isOnTest(of.callee) : of.is === "name" && of.name === "this";
}

export const laravelTestClient: Client = {
  files: /(?:^|\/)[tT]ests?\/.*\.php$|Test\.php$/,
  sign: /\b(?:(?:get|post|put|patch|delete|head|options)(?:Json)?|json|call)\(/,

  onCall(call, run) {
    const { name, args, code } = call;
    const [url] = args;
    if (!isOnTest(code.callee)) return undefined;
    if ((name === "json" || name === "call") && isMethod(url)) return send(call, true, undefined, run);
    // A container and a collection have a `get` too, so there the argument has to show that it is a URL.
    const isRequest = methodNamed(name) && (name !== "get" || textOf(url).includes("/"));
    return isRequest ? send(call, false, undefined, run) : undefined;
  },
};
