import { basename, delimiter, resolve } from "node:path";
import which from "which";

/** The file that a shell in `cwd` would run for `command`, with this `PATH`. */
export function findExecutable(command: string, path: string | undefined, cwd: string): string | undefined {
  // The library would read a relative path from this process's own folder.
  const folders = (path ?? "").split(delimiter).filter(Boolean);
  const absolutePath = folders.map((folder) => resolve(cwd, folder)).join(delimiter);
  const wanted = basename(command) === command ? command : resolve(cwd, command);
  return which.sync(wanted, { path: absolutePath, nothrow: true }) ?? undefined;
}
