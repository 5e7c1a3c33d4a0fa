import type { Credential } from "../model/security.ts";
import { oneLine, sameWords, someOf } from "./prose.ts";

export function serverLine(servers: string[], isFull: boolean): string {
  return `Server: ${someOf(servers.filter(Boolean).map(oneLine), isFull ? 20 : 3) || "not declared"}`;
}

export function authLine(security: Credential[][] | undefined, isFull: boolean): string {
  if (!security) return "Auth: none declared";
  const ways = security.map((way) => way.map((each) => describeCredential(each, isFull)).join(" and ") || "none");
  return oneLine(`Auth: ${someOf([...new Set(ways)], 6, ", or ") || "none"}`);
}

function describeCredential({ scheme, kind, name, format, scopes, tokenUrl, in: place }: Credential, isFull: boolean) {
  const details = [
    kind === "apiKey" ? `API key in ${place} ${name}` : [sameWords(kind, scheme) ? "" : kind, format].join(" ").trim(),
    scopes.length > 0 ? `scopes ${someOf(scopes, isFull ? 100 : 12)}` : "",
    isFull && tokenUrl ? `tokens from ${tokenUrl}` : "",
  ].filter(Boolean);
  return details.length > 0 ? `${scheme} (${details.join("; ")})` : scheme;
}
