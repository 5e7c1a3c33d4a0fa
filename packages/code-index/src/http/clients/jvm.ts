import type { RequestRun } from "../request-run.ts";
import type { Call } from "../running/call.ts";
import { textOf } from "../running/texts.ts";
import { type Builder, builder, opaque, text, type Value } from "../running/values.ts";
import type { Client } from "./client.ts";
import { methodFrom, typeCalled, verbNamed } from "./typed-calls.ts";
import { urlBuilder, urlMadeBy } from "./url-builders.ts";

/** OkHttp's `Request.Builder` and that of java.net.http, which name the URL and the method in any order. */
function requestBuilder(start: Call, run: RequestRun): Value {
  let [url] = start.args;
  let method: Value | string = "GET";
  let { place } = start;
  return builder((call) => {
    const { name, args } = call;
    if (name === "url" || name === "uri") {
      [url] = args;
      place = call.place;
    }
    method = name === "method" ? methodFrom(args[0]) : (verbNamed(name) ?? method);
    if (name !== "build") return undefined;
    if (url) run.request({ place }, { method, url });
    return opaque("request");
  });
}

/** RestAssured's `given()…when().get(…)`. */
function restAssured(run: RequestRun): Builder {
  let base: Value | undefined;
  return builder((call) => {
    const { name, args } = call;
    if (name === "basePath") [base] = args;
    const method = name === "request" ? methodFrom(args[0]) : verbNamed(name);
    if (!method) return undefined;
    run.request(call, { method, url: args[name === "request" ? 1 : 0] ?? text(""), base });
    return opaque("response");
  });
}

/** JAX-RS's `client.target(…).path(…).request().get()`. */
function webTarget(url: string, run: RequestRun): Value {
  return builder((call) => {
    if (call.name === "path")
      return webTarget(`${url.replace(/\/$/, "")}/${textOf(call.args[0]).replace(/^\//, "")}`, run);
    const method = call.name === "method" ? methodFrom(call.args[0]) : verbNamed(call.name);
    if (!method) return undefined;
    run.request(call, { method, url: text(url) });
    return opaque("response");
  });
}

/** OkHttp, java.net.http, RestAssured, and JAX-RS's client. */
export const jvmClients: Client = {
  files: /\.(?:java|kt)$/,
  sign: /\bRequest\.Builder\(|\bHttpRequest\s*\.newBuilder\(|\bgiven\(\)|\bRestAssured\.|\bwhen\(\)|\.target\(/,

  async onCall(call, run) {
    const { outside = "", name, args, receiver } = call;
    if (/(?:^|\.)(?:Request\.Builder|HttpRequest\.newBuilder)$/.test(outside)) return requestBuilder(call, run);
    if (name === "newBuilder" && receiver?.is === "opaque" && /url/i.test(receiver.name))
      return urlBuilder(textOf(receiver));
    const startsTest = /^(?:given|when)$/.test(outside) && args.length === 0;
    if (
      startsTest ||
      /(?:^|\.)RestAssured(?:MockMvc)?\.\w+$/.test(outside) ||
      typeCalled(call) === "RequestSpecification"
    ) {
      const test = restAssured(run);
      return (await test.onCall(call)) ?? test;
    }
    if (name === "target" && args.length === 1 && (await run.sources.textOf(call.place.path)).includes(".ws.rs."))
      return webTarget(textOf(args[0]), run);
    return urlMadeBy(call);
  },
};
