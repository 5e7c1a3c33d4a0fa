import { METHODS } from "../router.ts";
import { argumentOf, type Call } from "../running/call.ts";
import { textsOf } from "../running/texts.ts";
import { codeIn, entryOf, opaque, type Value } from "../running/values.ts";
import type { Client } from "./client.ts";

const VERB = /^\$?(get|post|put|patch|delete|del|head|options)(?:_?(?:json|async|request|form))*$/i;
const CLIENT_WORD = /http|client|api|axios|request|session|agent|fetch|rest|conn/i;
const LOOKS_LIKE_URL = /^(?:https?:\/\/|\/(?![/*.])|\{\?[^}]*\}\/|api\/)\S*$/;

/** The method that a function's name stands for: `POST` for `post`, `$post` or `postJson`. */
export function methodNamed(name: string): string | undefined {
  const verb = VERB.exec(name)?.[1]?.toUpperCase().replace(/^DEL$/, "DELETE");
  return METHODS.find((method) => method === verb);
}

export const looksLikeUrl = (value: Value | undefined): boolean =>
  textsOf(value).some((url) => LOOKS_LIKE_URL.test(url));

function isOnClient({ receiver }: Call): boolean {
  if (receiver?.is === "instance") return CLIENT_WORD.test(receiver.of.code.name);
  return (
    receiver?.is === "opaque" && CLIENT_WORD.test(`${receiver.name} ${receiver.outside} ${receiver.type?.type.name}`)
  );
}

/** Most clients, and most wrappers of them, have a method for each verb or take a table with a `url`. */
export const anyClient: Client = {
  files: /./,
  sign: /\b(?:get|post|put|patch|del|delete|head|options)\w*\s*(?:<[^()]*>)?\(\s*(?:[$f@]*["'`](?:\/|http|api\/|\$?\{)|[\w.]*(?:url|route|path|endpoint|api))|\burl["']?\s*[:=]|\.(?:post|put|patch)\b|(?:http|client|api)\.(?:get|delete)\b/i,

  onCall(call, run) {
    const { name, args } = call;
    const table = args.find((one) => entryOf(one, "url"));
    const url = entryOf(table, "url") ?? argumentOf(call, 0, "url", "path");
    const method = entryOf(table, "method") ?? methodNamed(name);
    // A route is registered with a function.
    if (!method || (!isOnClient(call) && codeIn(args.at(-1)))) return undefined;
    const isGiven = url?.is === "opaque" && url.isGiven && /url|path|endpoint|route|uri/i.test(url.name);
    if (!looksLikeUrl(url) && !(isGiven && isOnClient(call))) return undefined;
    run.request(call, { method, url, isGuess: !isOnClient(call) && !table });
    return opaque(name);
  },
};
