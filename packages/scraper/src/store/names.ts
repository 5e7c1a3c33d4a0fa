import { createHash } from "node:crypto";

export const digest = (text: string, length = 16) => createHash("sha256").update(text).digest("hex").slice(0, length);

function readable(text: string, length: number): string {
  const decoded = text.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString());
  const slug = decoded
    .toLowerCase()
    .replace(/[^\p{L}\p{N}._]+/gu, "-")
    .replace(/\.{2,}/g, ".");
  // Lengths count bytes, as file systems do.
  return Buffer.from(slug)
    .subarray(0, length)
    .toString()
    .replace(/^[-.]+|[-.\ufffd]+$/g, "");
}

/** The host, then the scope's path. A hash is added wherever two scopes could otherwise share a name. */
export function siteName(prefix: string): string {
  const { hostname, port, host, pathname } = new URL(prefix);
  const segments = pathname.split("/").slice(1, -1);
  const name = [port ? `${hostname}_${port}` : hostname, ...segments].join("--");
  const isPlain = (part: string) => /^[a-z\d]+(?:[._-][a-z\d]+)*$/.test(part);
  const plain = name.length <= 100 && !hostname.includes("_") && [hostname, ...segments].every(isPlain);
  return plain ? name : `${readable(name, 90)}+${digest(host + pathname, 8)}`;
}

export function versionFolder(version: string): string {
  const plain = /^[A-Za-z\d](?:[\w.+-]{0,62}[A-Za-z\d])?$/.test(version);
  return plain ? version : `${readable(version, 50)}@${digest(version, 8)}`;
}

export function partialName(url: string, prefix: string): string {
  const rest = url.startsWith(prefix) ? url.slice(prefix.length) : url.replace(/^\w+:\/\/[^/]*/, "");
  return `${readable(rest.replace(/\.(?:html?|md)$/, ""), 100) || "index"}-${digest(url, 10)}.md`;
}
