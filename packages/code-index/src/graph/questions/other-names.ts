import { LIMITS } from "../limits.ts";
import { moduleKey, renameKey } from "../lookup-keys.ts";
import { nearestFirst } from "../nearness.ts";
import { evaluate } from "../resolution/evaluate.ts";
import type { Loader } from "../resolution/loader.ts";
import { exportOf, importedBy } from "../resolution/modules.ts";
import { firstTarget } from "../resolution/references.ts";
import type { Entity } from "../resolution/source-file.ts";

const MAX_NAMES = 12;

/** The targets' names, and those that imports and exports give them: `import { a as b }`, or a default import. */
export function namesOf(loader: Loader, targets: Entity[]): string[] {
  const names = new Set(targets.map(({ symbol }) => symbol.name));
  const keys = new Set([...names].map(renameKey));
  for (const { file } of targets) {
    if (file.language.explicitExports && firstTarget(loader, exportOf(loader, file, "default"), targets))
      keys.add(moduleKey(file.path));
  }
  for (const key of keys) {
    const paths = nearestFirst(loader.mentioning(key), targets[0]?.file.path ?? "").slice(0, LIMITS.filesForName / 4);
    for (const file of loader.files(paths)) {
      const { imports, exports } = file.facts;
      const fits = (index: number) => {
        const entry = imports[index];
        return entry !== undefined && (renameKey(entry.name ?? "") === key || moduleKey(entry.module) === key);
      };
      const renamed = [
        ...imports.flatMap(({ as }, index) =>
          as && fits(index) ? [{ name: as, read: () => importedBy(loader, file, index) }] : [],
        ),
        ...exports
          .filter(({ value }) => fits(Number(value.slice(1))) || names.has(value.slice(value.lastIndexOf(".") + 1)))
          .map(({ name, value }) => ({
            name,
            read: () => evaluate(loader, { file, symbol: undefined, line: 0 }, value),
          })),
      ];
      for (const { name, read } of renamed) {
        if (names.has(name) || names.size >= MAX_NAMES || !firstTarget(loader, read(), targets)) continue;
        if (name !== "default") names.add(name);
        keys.add(name === "default" ? moduleKey(file.path) : renameKey(name));
      }
    }
  }
  return [...names];
}
