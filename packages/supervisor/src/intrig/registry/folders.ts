import { spawnSync } from "node:child_process";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import type { ConfigStore } from "../../config/store.ts";

let platformFolders: string[] | undefined;

function usualTempFolders(): string[] {
  if (process.platform !== "darwin") return process.platform === "win32" ? [] : ["/tmp"];
  return ["/tmp", spawnSync("/usr/bin/getconf", ["DARWIN_USER_TEMP_DIR"], { encoding: "utf8" }).stdout?.trim() ?? ""];
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    return process.env.USER ?? "unknown";
  }
}

/** Every folder where the user's Intrig daemons may register. With `DOCENT_HOME`, only those that are named. */
export function registryFolders(config: ConfigStore): string[] {
  platformFolders ??= process.env.DOCENT_HOME ? [] : usualTempFolders();
  const { DISCOVERY_DIR, TMPDIR } = config.env;
  const bases = [DISCOVERY_DIR, TMPDIR, tmpdir(), ...config.current.intrig.registryDirs, ...platformFolders];
  const name = `${userName().replace(/[^a-zA-Z0-9_-]/g, "_")}.intrig`;
  const folders = bases.flatMap((base) => (base ? config.resolve(base) : []));
  return [...new Set(folders.map((base) => (base.endsWith(name) ? base : join(base, name))))];
}
