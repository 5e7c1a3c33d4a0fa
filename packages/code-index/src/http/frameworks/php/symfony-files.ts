import { posix } from "node:path";
import { load } from "js-yaml";
import type { RouteRun } from "../../route-run.ts";
import type { Place } from "../../running/call.ts";
import { evaluateAll } from "../../running/evaluate.ts";
import { Scope } from "../../running/scope.ts";
import { textOf } from "../../running/texts.ts";
import { builder, text, type Value } from "../../running/values.ts";

/** A route or an import in a route file, with the keys that YAML has for it. */
export interface Entry {
  options: Map<string, Value>;
  place: Place;
  /** The collection that it was added to, which may give it a prefix. */
  outer?: Entry;
}

function valueOfData(data: unknown, depth = 0): Value {
  // An alias may hold itself, and no option lies deeper than this.
  if (typeof data !== "object" || data === null || depth > 3) return text(typeof data === "string" ? data : "");
  if (Array.isArray(data)) return { is: "list", items: data.map((item) => valueOfData(item, depth + 1)) };
  return {
    is: "table",
    entries: new Map(Object.entries(data).map(([key, one]) => [key, valueOfData(one, depth + 1)])),
  };
}

/** The entries for one environment, under `when@dev`, count too. */
function entriesOfTable(table: Value, path: string, lines: string[]): Entry[] {
  if (table.is !== "table") return [];
  return [...table.entries].flatMap(([name, value]) => {
    if (name.startsWith("when@")) return name === "when@test" ? [] : entriesOfTable(value, path, lines);
    const line =
      Math.max(
        lines.findIndex((one) => one.trimStart().startsWith(`${name}:`)),
        0,
      ) + 1;
    return value.is === "table" ? [{ options: value.entries, place: { path, line, end: line } }] : [];
  });
}

async function entriesOfYaml(path: string, run: RouteRun): Promise<Entry[]> {
  const written = await run.sources.textOf(path);
  if (!/^[ \t]*[^#\s]/m.test(written)) return [];
  try {
    return entriesOfTable(valueOfData(load(written)), path, written.split("\n"));
  } catch {
    run.unfinished.add(path);
    return [];
  }
}

/** Symfony's `RoutingConfigurator`, and the routes, imports and collections that it makes. */
function configurator(own: Entry | undefined, outer: Entry | undefined, entries: Entry[]): Value {
  return builder(({ name, args: [first, second], place }) => {
    const begin = (key: string, value: Value | undefined): Entry => {
      const entry = { options: new Map(value ? [[key, value]] : []), place, outer };
      entries.push(entry);
      return entry;
    };
    if (name === "add" || name === "") return configurator(begin("path", second), outer, entries);
    if (name === "import") return configurator(begin("resource", first), outer, entries);
    if (name === "collection") {
      const collection = begin("", undefined);
      return configurator(collection, collection, entries);
    }
    if (first) own?.options.set(name, first);
    return undefined;
  });
}

async function entriesOfPhp(path: string, run: RouteRun): Promise<Entry[]> {
  const module = await run.module(path);
  if (!module) return [];
  const scope = new Scope(path, module.scope);
  await evaluateAll(module.code, scope, run);
  const entries: Entry[] = [];
  for (const returned of scope.returned) {
    if (returned.is === "function") await run.invoke(returned, [configurator(undefined, undefined, entries)]);
    else entries.push(...entriesOfTable(returned, path, []));
  }
  return entries;
}

export function entriesOf(path: string, run: RouteRun): Promise<Entry[]> {
  return run.apart(() => (path.endsWith(".php") ? entriesOfPhp(path, run) : entriesOfYaml(path, run)), path);
}

/** The file, folder or pattern that an import names. `@ShopBundle` is the folder of the class of that name. */
export function resourceOf({ options, place }: Entry, paths: readonly string[]): string | undefined {
  const resource = options.get("resource");
  const written = textOf(resource?.is === "table" ? resource.entries.get("path") : resource);
  if (!written.startsWith("@")) return posix.join(posix.dirname(place.path), written.replace("{?__DIR__}", "."));
  const [bundle, ...rest] = written.slice(1).split("/");
  const file = paths.find((path) => posix.basename(path) === `${bundle}.php`);
  if (file === undefined) return undefined;
  // A bundle's class may lie in `src`, beside its `config`.
  const isBeside = rest[0] === "config" && posix.basename(posix.dirname(file)) === "src";
  return posix.join(posix.dirname(file), isBeside ? ".." : "", ...rest);
}
