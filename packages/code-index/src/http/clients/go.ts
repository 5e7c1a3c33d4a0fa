import type { RequestRun } from "../request-run.ts";
import type { Call } from "../running/call.ts";
import { textOf } from "../running/texts.ts";
import { builder, opaque, text, type Value } from "../running/values.ts";
import { methodNamed } from "./any-client.ts";
import type { Client } from "./client.ts";

const MAKES_REQUEST = /^(?:net\/http(?:\/httptest)?|.*\/go-retryablehttp)\.NewRequest(WithContext)?$/;
const SENDS = /^net\/http(?:\.DefaultClient|\/httptest\.New\w*Server\(\)\.Client\(\))?\.(?:Get|Head|Post|PostForm)$/;
const MAKES_RESTY = /\bresty(?:\.v\d|\.dev\/v\d|\/v\d)?\.New(?:WithClient)?$/;

/** A client keeps the base that it is given later, and `R()` starts a request of it. */
function resty(run: RequestRun, base?: Value): Value {
  return builder((call) => {
    const { name, args } = call;
    if (name === "SetBaseURL" || name === "SetHostURL") base = args[0];
    const method = name === "Execute" ? args[0] : methodNamed(name);
    if (!method) return undefined;
    // `{id}` is filled in by `SetPathParam`.
    const url = text(textOf(args.at(-1)).replace(/\{(\w+)\}/g, "{?$1}"));
    run.request(call, { method, url, base });
    return opaque("response");
  });
}

const typeOf = ({ receiver }: Call) =>
  receiver?.is === "opaque" || receiver?.is === "table" ? receiver.type?.type.name : undefined;

export const goClients: Client = {
  files: /\.go$/,
  sign: /\bNewRequest(?:WithContext)?\(|\b(?:http|\w*[cC]lient(?:\(\))?)\.(?:Get|Head|Post|PostForm)\(|\.R\(\)/,

  onCall(call, run) {
    const { outside = "", name, args } = call;
    if (MAKES_RESTY.test(outside) || (typeOf(call) === "resty.Client" && name === "R")) return resty(run);
    const maker = MAKES_REQUEST.exec(outside);
    if (maker) {
      const [method = opaque(), url] = args.slice(maker[1] ? 1 : 0);
      // An empty method means GET.
      run.request(call, { method: textOf(method) === "" ? "GET" : method, url });
      return opaque("request");
    }
    const method = methodNamed(name);
    if (!method || (!SENDS.test(outside) && typeOf(call) !== "http.Client")) return undefined;
    run.request(call, { method, url: args[0] });
    return opaque("response");
  },
};
