import { existsSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { readJson, writeAtomic } from "../files.ts";
import { currentInstall, entryFile, type Install, installAt, isNewer } from "../install.ts";
import { isObject } from "../json.ts";
import type { Paths } from "../paths.ts";

const installFile = (paths: Paths) => join(paths.state, "install.json");
const serviceFile = (paths: Paths) => join(paths.state, "service.json");

export const supervisorLog = (paths: Paths) => join(paths.logs, "supervisor.log");

/** The install as it is on disk now, if it can still run. */
function usable(root: unknown, node: unknown): Install | undefined {
  if (typeof root !== "string" || typeof node !== "string") return undefined;
  const install = installAt(root, existsSync(node) ? node : process.execPath);
  return install && existsSync(entryFile("docent", install)) ? install : undefined;
}

/** Of two copies with the same version, the one that reached the disk later counts as the newer. */
function supersedes(install: Install, other: Install): boolean {
  if (install.version !== other.version) return isNewer(install.version, other.version);
  const arrival = (each: Install) => statSync(entryFile("docent", each), { throwIfNoEntry: false })?.ctimeMs ?? 0;
  return install.root === other.root || arrival(install) > arrival(other);
}

/** The newest of the recorded install and `candidate`, which is recorded if it wins. */
export function newestInstall(paths: Paths, candidate = currentInstall()): Install {
  const record = readJson(installFile(paths));
  const recorded = isObject(record) ? usable(record.root, record.node) : undefined;
  const offered = usable(candidate.root, candidate.node);
  if (recorded && (!offered || !supersedes(offered, recorded))) return recorded;
  const isFromNewerDocent = isObject(record) && Number(record.version) > 1;
  if (offered && offered.root !== recorded?.root && !isFromNewerDocent) recordInstall(paths, offered);
  return offered ?? candidate;
}

/** It is written by hand and not as a `StateFile`, since the bridge loads no schema library. */
function recordInstall(paths: Paths, { root, node }: Install): void {
  try {
    writeAtomic(installFile(paths), JSON.stringify({ version: 1, root, node }));
  } catch {
    // On a full disk Docent must still start, so that something can be removed.
  }
}

/** An installed service: its file, and the command that starts it. */
export interface ServiceRecord {
  file: string;
  start: string[];
}

export function readService(paths: Paths): ServiceRecord | undefined {
  const record = readJson(serviceFile(paths));
  if (!isObject(record) || typeof record.file !== "string" || !Array.isArray(record.start)) return undefined;
  return existsSync(record.file) ? { file: record.file, start: record.start.map(String) } : undefined;
}

export function writeService(paths: Paths, record: ServiceRecord | undefined): void {
  if (record) writeAtomic(serviceFile(paths), JSON.stringify({ version: 1, ...record }));
  else rmSync(serviceFile(paths), { force: true });
}

/** `systemctl --user` finds its manager through a variable that clients do not pass on. */
export function serviceEnvironment(): NodeJS.ProcessEnv {
  return { XDG_RUNTIME_DIR: `/run/user/${process.getuid?.()}`, ...process.env };
}
