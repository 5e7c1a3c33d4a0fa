import { readFileSync, type Stats } from "node:fs";
import { isAbsolute } from "node:path";
import { tryParseJson } from "@docent/common/json";
import { canonicalPath } from "@docent/common/paths";
import { decodeText } from "@docent/common/text";
import { z } from "zod";
import { processes } from "../processes/table.ts";

const MAX_BYTES = 65_536;

const metadata = z.object({
  projectName: z.string().min(1),
  url: z.string(),
  port: z.int().min(1).max(65_535),
  pid: z.int().min(1),
  path: z.string().min(1),
  type: z.string().nullish(),
});

export interface RegistryEntry extends z.infer<typeof metadata> {
  file: string;
  /** The loopback addresses that its URL may mean. */
  hosts: string[];
  writtenAt: number;
}

function loopbackHosts(url: string): string[] {
  const { protocol, hostname } = URL.canParse(url) ? new URL(url) : { protocol: "", hostname: "" };
  if (protocol !== "http:") return [];
  if (hostname === "localhost") return ["127.0.0.1", "::1"];
  return hostname === "[::1]" ? ["::1"] : /^127(\.\d+){3}$/.test(hostname) ? [hostname] : [];
}

/** One registry file's entry, or the reason to skip it. Its folder gets to run code, so it must be the user's own. */
export function readEntry(file: string, stats: Stats): RegistryEntry | string {
  const uid = process.getuid?.();
  if (uid !== undefined && stats.uid !== uid) return "it belongs to another user";
  if (!stats.isFile() || stats.size > MAX_BYTES) return "it is not a small, plain file";
  const value = tryParseJson(decodeText(readFileSync(file)));
  if (value === undefined) return "it is corrupt: not valid JSON";
  const { data, error } = metadata.safeParse(value);
  if (!data) return `it is corrupt: "${error.issues[0]?.path.join(".")}" is missing or invalid`;
  const hosts = loopbackHosts(data.url);
  if (hosts.length === 0) return "its URL is not on loopback";
  const ownsPort = () => processes.listensOn(data.pid, data.port);
  const base = isAbsolute(data.path) ? "/" : ownsPort() && processes.folderOf(data.pid);
  if (!base) return "its path is relative, and its daemon is not running to say where to";
  return { ...data, path: canonicalPath(data.path, base), file, hosts, writtenAt: stats.mtimeMs };
}
