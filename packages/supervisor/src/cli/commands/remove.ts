import { dirname } from "node:path";
import { DocentError } from "@docent/common/errors";
import { canonicalPath } from "@docent/common/paths";
import { openConfig } from "../../config/open.ts";
import { defaultName } from "../../projects/naming.ts";
import { didYouMean } from "../../suggest.ts";
import { type JsonOption, print } from "../output.ts";
import { callAction, paths, readStatus, request } from "../supervisor-client.ts";

export async function remove(name: string, options: JsonOption): Promise<void> {
  const { file, config } = openConfig(paths);
  const typedPath = canonicalPath(name, process.cwd());
  const removed = new Set<string>();
  const repositories = new Set<string>();
  for (const list of ["projects", "repositories"] as const) {
    for (const [index, entry] of [...config[list].entries()].reverse()) {
      const path = entry.path && canonicalPath(entry.path, dirname(paths.config));
      if ((entry.name ?? defaultName(path ?? "")) !== name && path !== typedPath) continue;
      file.remove([list, index]);
      removed.add(list === "projects" ? "project" : "repository");
      if (list === "repositories" && entry.name) repositories.add(entry.name);
    }
  }
  file.save();

  const { forgotten, kept, known } = await request("/projects/forget", { name });
  if (forgotten) removed.add("project");
  const { repositories: indexed = [], sites = [] } = (await readStatus()) ?? {};
  for (const each of indexed) if (each.name === name || each.location === typedPath) repositories.add(each.name);
  for (const each of repositories)
    if ((await callAction("code/remove", { name: each })).removed) removed.add("repository");
  const site = sites.find((each) => each.site === name || each.url === name)?.site ?? name;
  if (
    (removed.size === 0 || site !== name || sites.some((each) => each.site === name)) &&
    (await callAction("scraper/remove", { name: site })).removed
  )
    removed.add("site");

  if (removed.size > 0)
    return print(options, { name, removed: [...removed] }, `Removed the ${[...removed].join(" and the ")} ${name}.`);
  if (kept)
    throw new DocentError(
      "INVALID_INPUT",
      `${name} is in Intrig's registry. Run \`intrig daemon down\` in it, then remove it.`,
    );
  const names = [
    ...new Set([
      ...[known ?? []].flat().map(String),
      ...indexed.map((each) => each.name),
      ...sites.map((each) => each.site),
    ]),
  ];
  throw new DocentError(
    "RESOURCE_NOT_FOUND",
    `Nothing is called "${name}".${didYouMean(name, names)} There are: ${names.join(", ") || "none"}.`,
  );
}
