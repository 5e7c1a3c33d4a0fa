import { findExecutable } from "@docent/common/executables";
import { expandHome } from "@docent/common/paths";
import type { DocsConfig } from "@docent/common/settings/docs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge", "chrome.exe"];
const MAC_APPS = ["Chromium", "Google Chrome", "Microsoft Edge"].map((app) => {
  return `/Applications/${app}.app/Contents/MacOS/${app}`;
});

/** The browser that the config names, or else the first one installed. */
export function findBrowser(setting: DocsConfig["browser"]): string | undefined {
  if (setting === false) return undefined;
  const names = setting ? [expandHome(setting)] : [...NAMES, ...MAC_APPS];
  return names.map((name) => findExecutable(name, process.env.PATH, "/")).find(Boolean);
}
