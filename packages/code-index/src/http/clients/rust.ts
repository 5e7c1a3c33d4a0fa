import { methodOfConstant } from "../methods.ts";
import type { RequestRun } from "../request-run.ts";
import type { Call } from "../running/call.ts";
import { builder, opaque, type Value } from "../running/values.ts";
import { methodNamed } from "./any-client.ts";
import type { Client } from "./client.ts";

const MAKES_CLIENT =
  /^(?:reqwest(?:\.blocking)?|awc)\.Client(?:Builder)?\.(?:new|builder|default)$|^axum_test\.TestServer\.\w+$|^actix_test\.start$/;
const SENDS = /^(?:reqwest(?:\.blocking)?|ureq)\.\w+$/;
const CLIENT_TYPE =
  /^(?:(?:reqwest(?:\.blocking)?|awc)\.Client|reqwest_middleware\.ClientWithMiddleware|axum_test\.TestServer)$/;
/** With `use super::*`, as tests have it, a name comes without its crate. */
const STARTS_REQUEST = /^(?:(?:axum\.)?(?:http|hyper|extract)\.(?:request\.)?)?Request\.\w+$|(?:^|\.)TestRequest\.\w+$/;
const ENDS_REQUEST = /^(?:body|to_request|to_srv_request|to_http_request|send_request)$/;

const methodGiven = (value: Value = opaque()) => methodOfConstant(value) ?? value;

function send(call: Call, run: RequestRun): Value | undefined {
  const { name, args } = call;
  const takesMethod = (name === "request" || name === "method") && args.length > 1;
  const method = takesMethod ? methodGiven(args[0]) : methodNamed(name);
  if (!method) return undefined;
  run.request(call, { method, url: args[takesMethod ? 1 : 0] });
  return opaque("request");
}

/** The method and the path may be set in either order, so the request is only known at the chain's end. */
function requestFrom(start: Call, run: RequestRun): Value {
  let method: Value | string = methodNamed(start.name) ?? "GET";
  let addressed = start.args.length > 0 && (methodNamed(start.name) || start.name === "with_uri") ? start : undefined;
  return builder((call) => {
    if (call.name === "method") method = methodGiven(call.args[0]);
    if (call.name === "uri") addressed = call;
    if (!ENDS_REQUEST.test(call.name)) return undefined;
    if (addressed) run.request(addressed, { method, url: addressed.args[0] });
    return opaque("request");
  });
}

export const rustClients: Client = {
  files: /\.rs$/,
  sign: /\b(?:reqwest|ureq)::|\b(?:Test)?Request::|\bTestServer\b|\.send\(\)|(?:client|server)\s*\.(?:get|delete|head|request)\(/,

  async onCall(call, run) {
    const { outside = "", receiver } = call;
    if (MAKES_CLIENT.test(outside))
      return builder((next) =>
        /^(?:url|server_\w+|addr)$/.test(next.name) ? (next.args[0] ?? opaque("base")) : send(next, run),
      );
    if (STARTS_REQUEST.test(outside)) return requestFrom(call, run);
    const type = receiver?.is === "opaque" ? receiver.type : undefined;
    const typed = type && (await run.outsideNamed(type.path, type.type.name));
    return SENDS.test(outside) || CLIENT_TYPE.test(typed?.outside ?? "") ? send(call, run) : undefined;
  },
};
