import { existsSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { currentInstall, entryFile, type Install, installAt, isNewer } from "../install.ts";
import type { Paths } from "../paths.ts";
import { StateFile } from "../state-file.ts";

const installFile = (paths: Paths) =>
  new StateFile(join(paths.state, "install.json"), {
    safeParse: ({ root, node }) =>
      typeof root === "string" && typeof node === "string" ? { data: { root, node } } : {},
  });

const serviceFile = (paths: Paths) =>
  new StateFile<ServiceRecord>(join(paths.state, "service.json"), {
    safeParse: ({ file, start }) =>
      typeof file === "string" && Array.isArray(start) ? { data: { file, start: start.map(String) } } : {},
  });

export const supervisorLog = (paths: Paths) => join(paths.logs, "supervisor.log");

/** The install as it is on disk now, if it can still run. */
function usable(root: string, node: string): Install | undefined {
  const install = installAt(root, existsSync(node) ? node : currentInstall().node);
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
  const record = installFile(paths).peek();
  const recorded = record && usable(record.root, record.node);
  const offered = usable(candidate.root, candidate.node);
  if (recorded && (!offered || !supersedes(offered, recorded))) return recorded;
  if (offered && offered.root !== recorded?.root) recordInstall(paths, offered);
  return offered ?? candidate;
}

function recordInstall(paths: Paths, { root, node }: Install): void {
  try {
    installFile(paths).write({ root, node });
  } catch {
    // On a full disk Docent must still start, so that something can be removed. A newer Docent's record stays.
  }
}

/** An installed service: its file, and the command that starts it. */
export interface ServiceRecord {
  file: string;
  start: string[];
}

export function readService(paths: Paths): ServiceRecord | undefined {
  const record = serviceFile(paths).peek();
  return record && existsSync(record.file) ? record : undefined;
}

export function writeService(paths: Paths, record: ServiceRecord | undefined): void {
  if (record) serviceFile(paths).write(record);
  else rmSync(serviceFile(paths).path, { force: true });
}

/** `systemctl --user` finds its manager through a variable that clients do not pass on. */
export function serviceEnvironment(): NodeJS.ProcessEnv {
  return { XDG_RUNTIME_DIR: `/run/user/${process.getuid?.()}`, ...process.env };
}
