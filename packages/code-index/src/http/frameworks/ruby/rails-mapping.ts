import { pluralize, singularize } from "inflection";
import { joinPaths } from "../../paths.ts";
import type { Router } from "../../router.ts";
import { knownText, textOf } from "../../running/texts.ts";
import { entryOf, text, type Value } from "../../running/values.ts";

export type Options = ReadonlyMap<string, Value>;
export type Level = "resources" | "nested" | "member" | "collection" | "new";

interface Resource {
  path: string;
  /** Where its own members are, and where the resources inside it are. */
  memberPath: string;
  nestedPath: string;
  /** What the names of its routes call one member, and all of them. */
  memberName: string;
  collectionName: string;
  isSingular: boolean;
  isShallow: boolean;
}

/** What the blocks around a line of a route file have set. Its paths are still written as Rails writes them. */
export interface Mapping {
  router: Router;
  isApiOnly: boolean;
  concerns: Map<string, Value>;
  path: string;
  /** The path without the resources in it, which is where shallow routes begin. */
  shallowPath: string;
  /** What the names of routes begin with, and those of shallow routes. */
  names: string[];
  shallowNames: string[];
  module: string;
  /** Such as `controller` and `only`, which hold until an inner block sets them. */
  options: Options;
  level?: Level;
  resource?: Resource;
}

/** A path with more optional parts is only given with none and with all of them. */
export const MAX_OPTIONAL_PARTS = 4;

/** The text of an option, or undefined where it is not given. Nil is an empty text. */
export const optionOf = (options: Options, name: string): string | undefined =>
  options.has(name) ? textOf(options.get(name)) : undefined;

export const isNil = (value: Value | undefined): boolean => value?.is === "text" && value.kind === "null";

/** Only a text replaces the path of a route or a resource. Nil leaves it as it is. */
export function ownPathIn(options: Options): string | undefined {
  return isNil(options.get("path")) ? undefined : optionOf(options, "path");
}

const without = (options: Options, names: string[]) => [...options].filter(([name]) => !names.includes(name));

export function inScope(outer: Mapping, options: Options): Mapping {
  const path = optionOf(options, "path") ?? "";
  const shallowPath = optionOf(options, "shallow_path") ?? (outer.level === "nested" ? "" : path);
  const defaults = options.get("defaults");
  const own = without(options, ["path", "module", "shallow_path", "as"]);
  const name = optionOf(options, "as") ?? "";
  const replaced = options.has("only") || options.has("except") ? ["only", "except"] : [];
  return {
    ...outer,
    path: joinPaths(outer.path, path),
    shallowPath: joinPaths(outer.shallowPath, shallowPath),
    names: [...outer.names, name],
    shallowNames: [...outer.shallowNames, outer.level === "nested" ? "" : name],
    module: [outer.module, optionOf(options, "module")].filter(Boolean).join("/"),
    options: new Map([
      ...without(outer.options, replaced),
      ...(defaults?.is === "table" ? defaults.entries : []),
      ...own,
    ]),
  };
}

/** What stands right in a resource's block lies below one of its members. */
const outOfResource = (mapping: Mapping) => (mapping.level === "resources" ? atLevel(mapping, "nested") : mapping);

export function inNamespace(outer: Mapping, name: Value, options: Options): Mapping {
  const path = options.get("path") ?? name;
  return inScope(
    outOfResource(outer),
    new Map([["module", name], ["as", name], ["path", path], ["shallow_path", path], ...options]),
  );
}

export function inResource(outer: Mapping, name: string, isSingular: boolean, options: Options): Mapping {
  const scope = inScope(
    outOfResource(outer),
    new Map(without(options, ["path", "controller", "only", "except", "as"])),
  );
  const path = ownPathIn(options) ?? name;
  const parameter = optionOf(options, "param") ?? "id";
  const called = optionOf(options, "as") ?? name;
  const singular = isSingular ? called : singularize(called);
  const controller = options.get("controller") ?? text(isSingular ? pluralize(name) : name);
  return {
    ...scope,
    options: new Map([...scope.options, ["controller", controller]]),
    level: "resources",
    resource: {
      path,
      memberPath: isSingular ? path : `${path}/:${parameter}`,
      nestedPath: isSingular ? path : `${path}/:${singular}_${parameter}`,
      memberName: singular,
      collectionName: singular === called && !isSingular ? `${called}_index` : called,
      isSingular,
      isShallow: !isSingular && knownText(scope.options.get("shallow")) === "true",
    },
  };
}

/** The segment for an action, which `path_names` may rename. */
export const segmentFor = ({ options }: Mapping, action: string): string =>
  textOf(entryOf(options.get("path_names"), action), action);

export function atLevel(mapping: Mapping, level: Level): Mapping {
  const { resource, path, shallowPath } = mapping;
  if (!resource) return mapping;
  if (level === "collection") return { ...mapping, level, path: joinPaths(path, resource.path) };
  if (level === "new") return { ...mapping, level, path: joinPaths(path, resource.path, segmentFor(mapping, "new")) };
  const own = level === "member" ? resource.memberPath : resource.nestedPath;
  const above = resource.isShallow ? mapping.shallowNames : mapping.names;
  const names = level === "nested" ? [...above, resource.memberName] : above;
  return { ...mapping, level, names, path: joinPaths(resource.isShallow ? shallowPath : path, own) };
}

/** `edit_admin_user` for `edit`, at the members of `users` in the namespace `admin`. */
export function routeName({ level, names, resource }: Mapping, own: string): string {
  const ofResource = level === "collection" ? resource?.collectionName : resource?.memberName;
  const isOfResource = level !== undefined && level !== "nested";
  const parts = isOfResource ? [own, level === "new" ? level : "", ...names, ofResource] : [...names, own];
  return parts.join("/").split(/[/-]/).filter(Boolean).join("_");
}

function variantsOf(path: string): string[] {
  const innermost = /\(([^()]*)\)/;
  if (!innermost.test(path)) return [path];
  if (path.split("(").length - 1 <= MAX_OPTIONAL_PARTS)
    return ["", "$1"].flatMap((part) => variantsOf(path.replace(innermost, part)));
  let shortest = path;
  while (innermost.test(shortest)) shortest = shortest.replace(innermost, "");
  return [shortest, path.replace(/[()]/g, "")];
}

/** `/a` and `/a/{id}` for `/a(/:id)(.:format)`. */
export function pathsOf(written: string): string[] {
  const paths = variantsOf(written.replaceAll("(.:format)", "")).map((path) =>
    joinPaths(path.replace(/:(\w+)/g, "{$1}").replace(/\*(\w+)/g, "{$1*}")).replace(/\/$/, ""),
  );
  return [...new Set(paths)];
}
