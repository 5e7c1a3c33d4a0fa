import { type Dirent, statSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { statOf } from "@docent/common/file-stamp";
import { entriesIn, isInside } from "@docent/common/files";
import { canonicalPath } from "@docent/common/paths";
import { Stamps } from "../loading/local-file.ts";
import { type IgnoreRules, inheritedRules, isIgnored, withIgnoreFile } from "./ignore-rules.ts";
import { type Likelihood, sniff } from "./sniff.ts";

export const BOUNDS = { depth: 16, folders: 20_000, files: 20_000, megabytes: 1024, specs: 200 };

const NEVER = new Set([".git", ".hg", ".svn", "node_modules", "bower_components", "site-packages", "__pycache__"]);
const DATA_FILE = /\.(json[c5]?|ya?ml)$/i;
/** Downloads often end up with no extension, or a wrong one. */
const OTHER_FILE = /^[^.]+$|\.(txt|oas3?|openapi|swagger|spec|api)$/i;
const SPEC_NAME = /openapi|swagger|api-?docs|^(api|spec|schema)\./i;
const MAX_OTHER_BYTES = 16 * 1024 * 1024;
/** How long a walk runs before the daemon's other projects get a turn. */
const TURN_MS = 20;

export interface Walk {
  /** Every file that was looked into. */
  files: Map<string, Likelihood>;
  /** Files that an ignore rule hides, and that are specs by their name and their content. */
  ignored: string[];
  /** Changes when another walk could find something else. */
  stamps: Stamps;
  /** The bound that ended or narrowed the search. */
  cut?: string;
}

/** Finds the files that look like specs, nearest first. `previous` spares reading those that have not changed. */
export async function walk(top: string, previous: Walk | undefined, signal: AbortSignal, bounds = BOUNDS) {
  const result: Walk = { files: new Map(), ignored: [], stamps: new Stamps() };
  const queue = [{ folder: top, depth: 0, rules: await inheritedRules(top, result.stamps) }];
  let bytes = 0;
  let specs = 0;
  let pausedAt = performance.now();

  function inspect(path: string, entry: Dirent): void {
    if (entry.isSymbolicLink() && !isInside(top, canonicalPath(path, top))) return;
    const stats = statOf(path, statSync);
    if (!stats?.isFile() || (stats.size > MAX_OTHER_BYTES && !DATA_FILE.test(path))) return;
    result.stamps.record(path);
    const known = previous?.stamps.isUnchanged(path) ? previous.files.get(path) : undefined;
    const { likelihood, bytesRead } = known ? { likelihood: known, bytesRead: 0 } : sniff(path, stats.size);
    bytes += bytesRead;
    if (likelihood === "likely" && ++specs > bounds.specs) result.cut = `${bounds.specs} specs`;
    else result.files.set(path, likelihood);
  }

  function inspectIgnored(path: string): void {
    result.stamps.record(path);
    const { likelihood } = sniff(path, Math.min(statOf(path, statSync)?.size ?? 0, MAX_OTHER_BYTES));
    if (likelihood === "likely") result.ignored.push(path);
  }

  for (const { folder, depth, rules: outer } of queue) {
    result.stamps.record(folder);
    const entries = entriesIn(folder);
    const rules: IgnoreRules = entries.some(({ name }) => name === ".gitignore")
      ? withIgnoreFile(outer, folder, join(folder, ".gitignore"), result.stamps)
      : outer;
    for (const entry of entries) {
      if (performance.now() - pausedAt > TURN_MS) {
        await setImmediate(undefined, { signal });
        pausedAt = performance.now();
      }
      const path = join(folder, entry.name);
      if (entry.isDirectory()) {
        if (NEVER.has(entry.name) || isIgnored(rules, path, true)) continue;
        if (depth >= bounds.depth) result.cut ??= `${bounds.depth} levels of folders`;
        else if (queue.length >= bounds.folders) result.cut ??= `${bounds.folders} folders`;
        else queue.push({ folder: path, depth: depth + 1, rules });
      } else if (DATA_FILE.test(entry.name) || OTHER_FILE.test(entry.name)) {
        if (isIgnored(rules, path, false)) {
          if (entry.isFile() && SPEC_NAME.test(entry.name)) inspectIgnored(path);
          continue;
        }
        if (result.files.size >= bounds.files) return { ...result, cut: `${bounds.files} files` };
        if (bytes > bounds.megabytes * 2 ** 20) return { ...result, cut: `${bounds.megabytes} MB of files` };
        inspect(path, entry);
        if (specs > bounds.specs) return result;
      }
    }
  }
  return result;
}
