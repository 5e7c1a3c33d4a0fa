import { homedir } from "node:os";
import { dirname } from "node:path";
import { currentInstall } from "@docent/common/install";
import { isObject, type JsonObject } from "@docent/common/json";
import type { Host } from "../host.ts";
import { escapeRegExp } from "../logs/secrets.ts";

/** A copy of a result with `change` applied to each of its strings. */
export function mapStrings(object: JsonObject, change: (text: string) => string): JsonObject {
  const map = (value: unknown): unknown =>
    typeof value === "string"
      ? change(value)
      : Array.isArray(value)
        ? value.map(map)
        : isObject(value)
          ? mapStrings(value, change)
          : value;
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]));
}

/** Cuts the server's folders out of paths, for a remote caller. A short one, like `/api`, could be a URL's path. */
export function pathHider({ paths, config }: Host): (text: string) => string {
  const { projects, repositories } = config.current;
  const named = [...projects, ...repositories].flatMap(({ path }) => path ?? []);
  const specs = projects.flatMap((project) =>
    Object.values(project.specs).flatMap(({ url }) => (/^[~/]/.test(url) ? url : [])),
  );
  const parents = [...named, ...specs].map((path) => dirname(config.resolve(path)));
  const folders = [
    ...parents,
    paths.data,
    paths.state,
    paths.logs,
    dirname(paths.config),
    homedir(),
    currentInstall().root,
  ];
  const longestFirst = folders.filter((folder) => folder.lastIndexOf("/") > 0).sort((a, b) => b.length - a.length);
  const pattern = new RegExp(`(?<![\\w.-])(?:${longestFirst.map(escapeRegExp).join("|")})/`, "g");
  return (text) => (longestFirst.length > 0 ? text.replace(pattern, "") : text);
}
