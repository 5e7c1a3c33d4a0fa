import { importIndexOf } from "../../languages/expressions.ts";
import type { Import } from "../../languages/facts.ts";
import { moduleKey, nameBehind, originalName, renameKey } from "../lookup-keys.ts";
import { nearestFirst } from "../nearness.ts";
import { tagsOf } from "../resolution/auto-imports.ts";
import { evaluate } from "../resolution/evaluate.ts";
import { accessorNames } from "../resolution/jvm.ts";
import type { Loader } from "../resolution/loader.ts";
import { exportOf, importedBy } from "../resolution/modules.ts";
import type { Entity, SourceFile } from "../resolution/source-file.ts";
import { isCallable, Targets } from "../resolution/targets.ts";
import type { Value } from "../resolution/values.ts";

/** The targets' names, and the others that they get: from `import { a as b }`, a default import, or `const b = a`. */
export function namesOf(loader: Loader, entities: Entity[], maxFiles = Number.POSITIVE_INFINITY): string[] {
  return namesAndKeysOf(loader, entities, maxFiles).names;
}

/** The keys are those of the files that may give a target another name, or import it by default. */
export function namesAndKeysOf(
  loader: Loader,
  entities: Entity[],
  maxFiles = Number.POSITIVE_INFINITY,
): { names: string[]; keys: string[] } {
  const targets = new Targets(entities);
  const names = new Set(
    entities.flatMap((entity) => [entity.symbol.name, ...tagsOf(loader, entity), ...accessorNames(entity)]),
  );
  const hasFunctions = entities.some(isCallable);
  const keys = new Set([...names].map(renameKey));
  for (const file of new Set(entities.map((entity) => entity.file))) {
    const isDefault = file.language.explicitExports && targets.among(loader, exportOf(loader, file, "default"));
    if (!isDefault) continue;
    keys.add(moduleKey(file.path));
    // As in `require("./mail")()`, where the function has no name at all.
    names.add("default");
  }
  // A new name adds its own key, which this loop then reaches too.
  for (const key of keys) {
    const paths = nearestFirst(loader.mentioning(key), entities[0]?.file.path ?? "").slice(0, maxFiles);
    for (const file of loader.files(paths)) {
      for (const { pattern, target } of file.facts.moduleConfig?.modulePaths ?? []) {
        if (moduleKey(target) === key) keys.add(moduleKey(pattern));
      }
      for (const { name, read } of [
        ...renamesIn(loader, file, key),
        ...(hasFunctions || file.language.callsTypeAliases ? variablesIn(file, key) : []),
      ]) {
        const isKnown = name === "default" ? keys.has(moduleKey(file.path)) : names.has(name);
        if (isKnown || !(targets.among(loader, read()) ?? targets.calledThrough(loader, read()))) continue;
        if (name !== "default") names.add(name);
        keys.add(name === "default" ? moduleKey(file.path) : renameKey(name));
      }
    }
  }
  return { names: [...names], keys: [...keys] };
}

interface OtherName {
  name: string;
  read(): Value[];
}

/** The variables of a file that may stand in for what a key stands for. */
function variablesIn(file: SourceFile, key: string): OtherName[] {
  return file.facts.symbols.flatMap((symbol, index) => {
    if (renameKey(nameBehind(file.facts, symbol) ?? "") !== key) return [];
    const entity = file.at(index);
    return entity ? [{ name: symbol.name, read: () => [entity] }] : [];
  });
}

/** The names that a file's imports and exports give to what a key stands for. */
function renamesIn(loader: Loader, file: SourceFile, key: string): OtherName[] {
  const { imports, exports } = file.facts;
  const fits = (entry: Import | undefined) =>
    entry !== undefined && (renameKey(entry.name ?? "") === key || moduleKey(entry.module) === key);
  const imported = imports.flatMap((entry, index) =>
    entry.as && fits(entry) ? [{ name: entry.as, read: () => importedBy(loader, file, index) }] : [],
  );
  const exported = exports
    .filter(
      ({ value }) =>
        fits(imports[importIndexOf(value) ?? -1]) || renameKey(originalName(file.facts, value) ?? "") === key,
    )
    .map(({ name, value }) => ({ name, read: () => evaluate(loader, { file, symbol: undefined, line: 0 }, value) }));
  return [...imported, ...exported];
}
