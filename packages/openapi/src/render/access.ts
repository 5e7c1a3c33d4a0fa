import { serviceOf } from "../model/from-code.ts";
import type { Credential } from "../model/security.ts";
import type { Operation } from "../model/types.ts";
import { oneLine, plainText, sameWords, someOf } from "./prose.ts";

export function serverLine(servers: string[], isFull: boolean): string {
  return `Server: ${someOf(servers.filter(Boolean).map(oneLine), isFull ? 20 : 3) || "not declared"}`;
}

/** Middleware that the code index does not read may guard a route, so its silence says nothing. */
export function linesFromCode(operation: Operation, security: Credential[][] | undefined, isFull: boolean): string {
  const service = serviceOf(operation);
  const auth = security ? authLine(security, isFull) : "Auth: unknown";
  return service ? `Service: ${oneLine(service)}\n${auth}` : auth;
}

export function authLine(security: Credential[][] | undefined, isFull: boolean): string {
  if (!security) return "Auth: none declared";
  const ways = security.map((way) => way.map((each) => describeCredential(each, isFull)).join(" and ") || "none");
  return oneLine(`Auth: ${someOf([...new Set(ways)], 6, ", or ") || "none"}`);
}

/** Many specs state the scope that a token needs only in prose, and late in it. This finds what `shown` lacks. */
export function accessSentence(description: string, shown: string): string {
  const sentences = description.slice(0, 8000).split(/(?<=\.)\s+(?=[A-Z])|\n\n/);
  const found = sentences.find(
    (each) => each.length < 250 && /\b(scopes?|permissions?)\b/i.test(each) && /\b(need|requir|must)/i.test(each),
  );
  const text = plainText(found ?? "");
  return shown.includes(text) ? "" : text;
}

function describeCredential({ scheme, kind, name, format, scopes, tokenUrl, in: place }: Credential, isFull: boolean) {
  const details = [
    kind === "apiKey" ? `API key in ${place} ${name}` : [sameWords(kind, scheme) ? "" : kind, format].join(" ").trim(),
    scopes.length > 0 ? `scopes ${someOf(scopes, isFull ? 100 : 12)}` : "",
    isFull && tokenUrl ? `tokens from ${tokenUrl}` : "",
  ].filter(Boolean);
  return details.length > 0 ? `${scheme} (${details.join("; ")})` : scheme;
}
