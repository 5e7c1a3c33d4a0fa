import { dirname } from "node:path";
import { DocentError } from "@docent/common/errors";
import { canonicalPath } from "@docent/common/paths";
import { literal, openConfig, setInConfig } from "../config/open.ts";
import type { Target } from "./add-target.ts";
import { withEditLock } from "./edit-lock.ts";
import { paths } from "./supervisor-client.ts";

type List = "projects" | "repositories";

interface Entry {
  name?: string;
  path?: string;
  url?: string;
  specs?: Record<string, { url: string }>;
}

function isFor(entry: Entry, { path, url }: Target): boolean {
  if (path) return entry.path !== undefined && canonicalPath(entry.path, dirname(paths.config)) === path;
  return entry.url === url || Object.values(entry.specs ?? {}).some((spec) => spec.url === url);
}

/** The config as it is now, and where in one of its lists the target stands, if it does. */
function locate(list: List, target: Target) {
  const { file, config } = openConfig(paths);
  const entries: Entry[] = config[list];
  return { file, entries, index: entries.findIndex((entry) => isFor(entry, target)) };
}

export const isConfigured = (list: List, target: Target) => locate(list, target).index !== -1;

/** Adds or renames the target's entry, and returns its name. */
function writeEntry(list: List, target: Target): { name: string; isNew: boolean } {
  const { file, entries, index } = locate(list, target);
  const name = target.chosenName ?? entries[index]?.name ?? target.name;
  if (entries.some((entry, at) => at !== index && entry.name === name)) {
    const fix = `Choose a name with --name, or \`docent remove ${name}\`.`;
    throw new DocentError("INVALID_INPUT", `"${name}" already names another of your ${list}.`, { fix });
  }
  if (index === -1) setInConfig(file, [list, -1], { name: literal(name), ...placeOf(list, name, target) });
  else if (entries[index]?.name !== name) file.set([list, index, "name"], literal(name));
  file.save();
  return { name, isNew: index === -1 };
}

function placeOf(list: List, name: string, { path, url }: Target) {
  if (path) return { path: literal(path) };
  return list === "projects" ? { specs: { [name]: url } } : { url };
}

function removeEntry(list: List, target: Target): void {
  const { file, index } = locate(list, target);
  if (index !== -1) file.remove([list, index]);
  file.save();
}

/** Writes the entry and runs `use` on its name. If that fails, a new entry is taken out again. */
export async function withEntry<T>(list: List, target: Target, use: (name: string) => Promise<T>): Promise<T> {
  const { name, isNew } = await withEditLock(() => writeEntry(list, target));
  try {
    return await use(name);
  } catch (error) {
    if (isNew) await withEditLock(() => removeEntry(list, target));
    throw error;
  }
}
