import { dirname } from "node:path";
import { DocentError } from "@docent/common/errors";
import { canonicalPath } from "@docent/common/paths";
import { literal, openConfig, setInConfig } from "../../config/open.ts";
import { paths } from "../supervisor-client.ts";
import type { Target } from "./add-target.ts";

interface Entry {
  name?: string;
  path?: string;
  url?: string;
  specs?: Record<string, { url: string }>;
}

/** Writes the entry and runs `use` on its name. If that fails or finds nothing, the config is put back. */
export async function withEntry<T>(
  list: "projects" | "repositories",
  target: Target,
  named: boolean,
  use: (name: string) => Promise<T | undefined>,
) {
  const { file, config } = openConfig(paths);
  const { name, path, url } = target;
  const entries: Entry[] = config[list];
  const isSame = (entry: Entry) =>
    path
      ? entry.path && canonicalPath(entry.path, dirname(paths.config)) === path
      : [entry.url, ...Object.values(entry.specs ?? {}).map((spec) => spec.url)].includes(url);
  const index = entries.findIndex(isSame);
  const chosen = named ? name : (entries[index]?.name ?? name);
  if (entries.some((entry, at) => at !== index && entry.name === chosen)) {
    throw new DocentError(
      "INVALID_INPUT",
      `"${chosen}" already names another of your ${list}. Choose a name with --name, or \`docent remove ${chosen}\`.`,
    );
  }
  const place = path ? { path: literal(path) } : list === "projects" ? { specs: { [chosen]: url } } : { url };
  if (index === -1) setInConfig(file, [list, -1], { name: literal(chosen), ...place });
  else if (entries[index]?.name !== chosen) file.set([list, index, "name"], literal(chosen));
  file.save();
  let outcome: T | undefined;
  try {
    outcome = await use(chosen);
    return outcome;
  } finally {
    if (outcome === undefined) file.restore();
  }
}
