import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { expandHome } from "@docent/common/paths";
import type { DocsConfig } from "@docent/common/settings/docs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge", "chrome.exe"];
const MAC_APPS = ["Chromium", "Google Chrome", "Microsoft Edge"].map((app) => {
  return `/Applications/${app}.app/Contents/MacOS/${app}`;
});

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The browser that the config names, or else the first one installed. */
export function findBrowser(setting: DocsConfig["browser"]): string | undefined {
  if (setting === false) return undefined;
  const folders = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const onPath = (name: string) => (isAbsolute(name) ? [name] : folders.map((folder) => join(folder, name)));
  return (setting ? [expandHome(setting)] : [...NAMES, ...MAC_APPS]).flatMap(onPath).find(isProgram);
}
