import { closeSync, constants, fstatSync, openSync, readFileSync } from "node:fs";
import { isAbsolute } from "node:path";
import { tryParseJson } from "@docent/common/json";
import { canonicalPath } from "@docent/common/paths";
import { decodeText } from "@docent/common/text";
import * as z from "zod";
import { processes } from "../../processes/table.ts";

const MAX_BYTES = 65_536;

/** What `localhost` may mean. */
export const LOCALHOST = ["127.0.0.1", "::1"];

const metadata = z.object({
  projectName: z.string().min(1),
  url: z.string(),
  port: z.int().min(1).max(65_535),
  pid: z.int().min(0),
  path: z.string().regex(/^[^\0]+$/),
  type: z.string().optional().catch(undefined),
});

export interface Metadata extends z.infer<typeof metadata> {
  /** The loopback addresses that its URL may mean. */
  hosts: string[];
}

export interface RegistryEntry extends Metadata {
  file: string;
  writtenAt: number;
}

function loopbackHosts(url: string): string[] {
  const { protocol, hostname = "" } = URL.parse(url) ?? {};
  if (protocol !== "http:") return [];
  if (hostname === "localhost") return LOCALHOST;
  if (hostname === "[::1]") return ["::1"];
  return /^127(\.\d+){3}$/.test(hostname) ? [hostname] : [];
}

/** What a registry file says, or the reason to skip it. */
export function parseEntry(bytes: Uint8Array): Metadata | string {
  const value = tryParseJson(decodeText(bytes));
  if (value === undefined) return "it is corrupt: not valid JSON";
  const { data, error } = metadata.safeParse(value);
  if (!data) {
    const field = error.issues[0]?.path.join(".");
    return `it is corrupt: ${field ? `"${field}" is missing or invalid` : "not a JSON object"}`;
  }
  const hosts = loopbackHosts(data.url);
  return hosts.length > 0 ? { ...data, hosts } : "its URL is not on loopback";
}

/** One registry file's entry, or the reason to skip it. Its folder gets to run code, so it must be the user's own. */
export function readEntry(file: string): RegistryEntry | string {
  // Checked once open, so that it cannot be swapped between the check and the read.
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    const uid = process.getuid?.();
    if (uid !== undefined && stats.uid !== uid) return "it belongs to another user";
    if (!stats.isFile() || stats.size > MAX_BYTES) return "it is not a plain file of at most 64 kB";
    const parsed = parseEntry(readFileSync(descriptor));
    if (typeof parsed === "string") return parsed;
    const { path, pid, port } = parsed;
    const base = isAbsolute(path) ? "/" : processes.listensOn(pid, port) && processes.folderOf(pid);
    if (!base) return "its path is relative, and its daemon is not running to say where to";
    return { ...parsed, path: canonicalPath(path, base), file, writtenAt: stats.mtimeMs };
  } finally {
    closeSync(descriptor);
  }
}
