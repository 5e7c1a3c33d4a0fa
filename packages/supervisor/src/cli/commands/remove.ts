import { dirname } from "node:path";
import { DocentError } from "@docent/common/errors";
import { canonicalPath } from "@docent/common/paths";
import { openConfig } from "../../config/open.ts";
import { listProjects } from "../../engines/api/definitions.ts";
import { didYouMean } from "../../suggest.ts";
import { defaultName } from "../../workspaces/naming.ts";
import { type JsonOption, print } from "../output.ts";
import { callAction, callTool, paths, readStatus, request } from "../supervisor-client.ts";

export async function remove(name: string, options: JsonOption): Promise<void> {
  const { file, config } = openConfig(paths);
  const entries = (["projects", "repositories"] as const).flatMap((list) =>
    config[list].map((entry, index) => {
      const path = entry.path && canonicalPath(entry.path, dirname(paths.config));
      return { list, index, path, name: entry.name ?? defaultName(path ?? "") };
    }),
  );
  const listed = listProjects.output.safeParse((await callTool("list_projects", {}).catch(() => undefined))?.data).data;
  const { repositories = [], sites = [] } = (await readStatus()) ?? {};
  const names = [
    ...[...entries, ...repositories].map((each) => each.name),
    ...(listed?.projects ?? []).map((each) => each.projectName),
    ...sites.map(({ site }) => site),
  ];
  // A name must not also take whatever folder of that name lies beside the user.
  const byPath = !names.includes(name);
  const typedPath = canonicalPath(name, process.cwd());
  const isMeant = (known: string, path: string | undefined) => (byPath ? path === typedPath : known === name);

  const meant = entries.filter((entry) => isMeant(entry.name, entry.path)).reverse();
  for (const { list, index } of meant) file.remove([list, index]);
  file.save();
  const removed = new Set<string>(meant.map(({ list }) => (list === "projects" ? "project" : "repository")));

  const { forgotten, kept } = await request("/projects/forget", { name, byPath });
  if (forgotten) removed.add("project");
  const indexed = [
    ...meant.filter(({ list }) => list === "repositories"),
    ...repositories.filter((each) => isMeant(each.name, each.location)),
  ];
  // The daemons may hold what no list shows, such as an index whose removal failed.
  const isUnlisted = removed.size === 0 && byPath;
  for (const each of new Set([...indexed.map((repository) => repository.name), ...(isUnlisted ? [name] : [])])) {
    if ((await callAction("code/remove", { name: each })).removed) removed.add("repository");
  }
  const maybeSite = (isUnlisted && removed.size === 0) || sites.some(({ site }) => site === name);
  if (maybeSite && (await callAction("scraper/remove", { name })).removed) removed.add("site");

  if (removed.size > 0)
    return print(options, { name, removed: [...removed] }, `Removed the ${[...removed].join(" and the ")} ${name}.`);
  if (kept)
    throw new DocentError(
      "INVALID_INPUT",
      `${name} is in Intrig's registry. Run \`intrig daemon down\` in it, then remove it.`,
    );
  const known = [...new Set(names)].join(", ") || "none";
  throw new DocentError(
    "RESOURCE_NOT_FOUND",
    `Nothing is called "${name}".${didYouMean(name, names)} There are: ${known}.`,
  );
}
