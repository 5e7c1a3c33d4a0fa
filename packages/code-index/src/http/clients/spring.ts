import { contextPathIn, settingsFor } from "../application-settings.ts";
import type { RequestRun } from "../request-run.ts";
import type { Call } from "../running/call.ts";
import { builder, opaque, text, type Value } from "../running/values.ts";
import type { Client } from "./client.ts";
import { methodFrom, typeCalled, verbNamed } from "./typed-calls.ts";
import { urlBuilder } from "./url-builders.ts";

const TEMPLATE_METHOD = /^(get|post|put|patch|delete|head|options)(For(?:Object|Entity|Location|Headers|Allow))?$/;
const FLUENT_CLIENT = /^(?:WebClient|RestClient|WebTestClient|RestTestClient|MockMvcTester)$/;
const MAKES_FLUENT_CLIENT = /(?:^|\.)(?:WebClient|RestClient|WebTestClient)\.(?:create|builder|bindTo\w+)$/;
const IS_CLIENT_BUILDER = /^(?:WebClient|RestClient)\.Builder$/;

/** A test's client puts the application's context path before each path. */
const contextOf = async ({ place }: Call, run: RequestRun) =>
  text(contextPathIn(await settingsFor(place.path, run.sources)));

function sendByTemplate(call: Call, base: Value | undefined, run: RequestRun): Value | undefined {
  const [url, second] = call.args;
  const takesMethod = /^(?:exchange|execute)$/.test(call.name) && call.args.length > 2;
  const method = takesMethod ? methodFrom(second) : TEMPLATE_METHOD.exec(call.name)?.[1];
  if (!method || !url) return undefined;
  run.request(call, { method, url, base });
  return opaque("response");
}

function templateWith(base: Value | undefined, run: RequestRun): Value {
  return builder((call) =>
    call.name === "rootUri" ? templateWith(call.args[0], run) : sendByTemplate(call, base, run),
  );
}

/** `client.get().uri(…)`, with the methods of the client's builder. */
function onFluentClient(call: Call, base: Value | undefined, run: RequestRun): Value {
  const { name, args } = call;
  const method = name === "method" ? methodFrom(args[0]) : verbNamed(name);
  if (!method) {
    const own = /^(?:baseUrl|create)$/.test(name) ? (args[0] ?? base) : base;
    return builder((next) => onFluentClient(next, own, run));
  }
  return builder(async (next) => {
    const [given = text("")] = next.name === "uri" ? next.args : [];
    if (!/^(?:uri|retrieve|exchange\w*)$/.test(next.name)) return undefined;
    const url = given.is === "function" ? await run.invoke(given, [urlBuilder("")]) : given;
    run.request(next, { method, url, base });
    return opaque("response");
  });
}

/** MockMvc's requests are made by static methods, which a file mostly imports all at once. */
async function isMockRequest(call: Call, run: RequestRun): Promise<boolean> {
  const { outside = "", name, receiver, place } = call;
  if (/RequestBuilders\.\w+$/.test(outside) || typeCalled(call) === "MockMvc") return true;
  if (receiver || outside !== name) return false;
  return /(?:MockMvc|RestDocumentation)RequestBuilders\.\*/.test(await run.sources.textOf(place.path));
}

/** RestTemplate, WebClient, RestClient, and the clients of tests. */
export const springClients: Client = {
  files: /\.(?:java|kt)$/,
  sign: /\.(?:get|post|patch|head|options)For[A-Z]|[tT]emplate\s*\.(?:exchange|execute|delete)\b|\.uri\s*[({]|\.retrieve\(|\.perform\(|RequestBuilders\.\w+\(|RequestEntity\s*\.|[mM]vc\.(?:get|delete)\(/,

  async onCall(call, run) {
    const { outside = "", name, args, receiver } = call;
    const type = typeCalled(call);
    const written = receiver?.is === "opaque" ? (receiver.type?.type.name ?? "") : "";
    if (name === "RestTemplate" || name === "RestTemplateBuilder") return templateWith(undefined, run);
    if (type === "RestTemplateBuilder") return templateWith(name === "rootUri" ? args[0] : undefined, run);
    if (type === "TestRestTemplate") return sendByTemplate(call, await contextOf(call, run), run);
    if (/^Rest(?:Template|Operations)$/.test(type) || TEMPLATE_METHOD.exec(name)?.[2])
      return sendByTemplate(call, undefined, run);
    if (FLUENT_CLIENT.test(type) || IS_CLIENT_BUILDER.test(written) || MAKES_FLUENT_CLIENT.test(outside))
      return onFluentClient(call, type.includes("Test") ? await contextOf(call, run) : undefined, run);

    const takesMethod =
      /^(?:request|method)$/.test(name) || (name === "multipart" && args[0]?.is === "opaque" && args.length > 1);
    const method = takesMethod ? methodFrom(args[0]) : verbNamed(name === "multipart" ? "post" : name);
    const url = args[takesMethod ? 1 : 0];
    if (!method || !url) return undefined;
    const isEntity = /(?:^|\.)RequestEntity\.\w+$/.test(outside);
    if (!isEntity && !(await isMockRequest(call, run))) return undefined;
    run.request(call, { method, url, base: isEntity ? undefined : await contextOf(call, run) });
    return opaque("request");
  },
};
