import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

/** The file that a shell in `cwd` would run for `command`, with this `PATH`. */
export function findExecutable(command: string, path: string | undefined, cwd: string): string | undefined {
  const folders = /[/\\]/.test(command) ? [cwd] : (path ?? "").split(delimiter).filter(Boolean);
  const endings = process.platform === "win32" ? ["", ".exe", ".cmd"] : [""];
  return folders
    .flatMap((folder) => endings.map((ending) => resolve(cwd, folder, command + ending)))
    .find(isExecutable);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
