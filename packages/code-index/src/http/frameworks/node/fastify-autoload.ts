import { posix } from "node:path";
import { roleOf } from "@docent/common/file-role";
import { folderOf, foldersAbove, nameOf } from "../../../languages/path-index.ts";
import { fromColons, joinPaths } from "../../paths.ts";
import { exportOf } from "../../running/exports.ts";
import type { Run } from "../../running/run.ts";
import { holeFor, knownText, textOf } from "../../running/texts.ts";
import { entryOf, type Value } from "../../running/values.ts";
import { SCRIPTS } from "./node-routes.ts";

interface Loaded {
  plugin: Value;
  options: Value;
  prefix: string;
}

const isIndex = (path: string) => /^index\.[cm]?[jt]s$/.test(nameOf(path));
const isScript = (path: string) =>
  SCRIPTS.test(path) && !/\.d\.ts$|auto_?hooks\.\w+$/i.test(path) && roleOf(path) !== "test";

/** What follows the unknown start of a folder such as `join(__dirname, "routes")`. */
function knownEndOf(folder: Value | undefined): string {
  const parts = folder?.is === "opaque" ? (folder.given ?? []) : [folder];
  const written = parts.map((part) => textOf(part)).join("/");
  return written.slice(written.lastIndexOf("}") + 1);
}

function prefixOfFolder(folder: string, settings: Value): string {
  const rule = entryOf(settings, "dirNameRoutePrefix");
  if (folder === "" || knownText(rule) === "false") return "";
  if (rule && rule.is !== "text") return `/${holeFor("dirNameRoutePrefix")}`;
  const hasParameters = knownText(entryOf(settings, "routeParams")) === "true";
  return hasParameters ? folder.replace(/(?<=^|[/-])__?(?=\w)/g, ":") : folder;
}

/** The plugins that `@fastify/autoload` finds when a file registers it with some settings. */
export async function autoloaded(settings: Value, from: string, run: Run): Promise<Loaded[]> {
  const end = knownEndOf(entryOf(settings, "dir"));
  if (end === "") return [];
  const scripts = run.sources.paths.filter(isScript);
  const candidates = foldersAbove(from).map((start) => posix.join(start || ".", end, "/"));
  const root = candidates.find((folder) => scripts.some((path) => path.startsWith(folder)));
  if (root === undefined) return [];

  const inside = scripts.filter((path) => path.startsWith(root));
  const indexed = new Set(inside.filter(isIndex).map(folderOf));
  const options = entryOf(settings, "options") ?? { is: "table", entries: new Map() };
  const loaded: Loaded[] = [];
  for (const path of inside.filter((one) => isIndex(one) || !indexed.has(folderOf(one)))) {
    const module = await run.module(path);
    const plugin = (await module?.variable("default")) ?? (await exportOf(path, "default", run));
    if (!plugin || knownText(await module?.variable("autoload")) === "false") continue;
    const own = (await module?.variable("autoPrefix")) ?? entryOf(await module?.variable("autoConfig"), "prefix");
    const below = own ? textOf(own) : prefixOfFolder(folderOf(path.slice(root.length)), settings);
    const prefix = textOf(
      await module?.variable("prefixOverride"),
      joinPaths(textOf(entryOf(options, "prefix")), below),
    );
    loaded.push({ plugin, options, prefix: fromColons(prefix) });
  }
  return loaded;
}
