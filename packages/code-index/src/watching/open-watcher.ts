import { FolderWatcher } from "./folder-watcher.ts";
import { TreeWatcher } from "./tree-watcher.ts";
import type { Watcher } from "./watcher.ts";

/** `markerFolder` is a folder of Docent's own. A system that has neither mechanism gets a watcher of no folder. */
export function openWatcher(root: string, markerFolder: string): Watcher {
  const watchesTrees = process.platform === "darwin" || process.platform === "win32";
  return watchesTrees ? new TreeWatcher(root, markerFolder) : new FolderWatcher(root);
}
