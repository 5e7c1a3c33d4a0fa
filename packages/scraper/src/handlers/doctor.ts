import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import type { Check } from "@docent/common/daemon/report";
import { messageOf } from "@docent/common/errors";
import type { DocsConfig } from "@docent/common/settings/docs";
import { findBrowser } from "../browser/find.ts";
import type { Library } from "../store/library.ts";

export function checkBrowser({ browser }: DocsConfig): Check {
  const name = "browser";
  const found = findBrowser(browser);
  if (found) return { name, status: "ok", detail: found };
  if (browser) {
    return {
      name,
      status: "fault",
      detail: `docs.browser names ${browser}, which is no program`,
      fix: "Correct or remove docs.browser.",
    };
  }
  const detail = `${browser === false ? "turned off" : "no Chromium on PATH"}, so sites built by scripts cannot be scraped`;
  return { name, status: "absent", detail, fix: "Install Chromium or Chrome, or set docs.browser to its path." };
}

export function checkOutput(library: Library): Check {
  const name = "scraper output";
  let nearest = library.output;
  while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  try {
    if (!statSync(nearest).isDirectory()) throw new Error(`${nearest} is not a folder`);
    accessSync(nearest, constants.W_OK);
  } catch (error) {
    return {
      name,
      status: "fault",
      detail: messageOf(error),
      fix: "Set SLURPAI_MCP_OUTPUT_DIR to a folder that you can write to.",
    };
  }
  library.refresh();
  if (library.newer.length === 0) return { name, status: "ok", detail: library.output };
  return {
    name,
    status: "warning",
    detail: `saved by a newer Docent: ${library.newer.join(", ")}`,
    fix: "Upgrade Docent.",
  };
}
