import { lstatSync } from "node:fs";
import { dirname } from "node:path";
import type { Paths } from "../paths.ts";

/** A long home puts the socket under /tmp, where another user could have made its folder first. */
export function assertOwnSocketFolder({ socket }: Paths): void {
  const uid = process.getuid?.();
  const folder = dirname(socket);
  if (folder !== `/tmp/docent-${uid}`) return;
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  if (stats && (!stats.isDirectory() || stats.uid !== uid || (stats.mode & 0o077) !== 0)) {
    throw new Error(`${folder} is not a folder of yours alone. Remove it, or set DOCENT_HOME to a shorter path`);
  }
}
