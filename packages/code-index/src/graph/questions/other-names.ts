import { moduleKey, renameKey } from "../keys.ts";
import { LIMITS } from "../limits.ts";
import { evaluate } from "../resolution/evaluate.ts";
import { exportOf, importedBy } from "../resolution/modules.ts";
import { firstTarget } from "../resolution/references.ts";
import type { Entity } from "../resolution/source-file.ts";
import { nearestFirst, type View } from "../resolution/view.ts";

const MAX_NAMES = 12;

/** The targets' names, and those that imports and exports give them: `import { a as b }`, or a default import. */
export function namesOf(view: View, targets: Entity[]): string[] {
  const names = new Set(targets.map(({ symbol }) => symbol.name));
  const keys = new Set([...names].map(renameKey));
  for (const { file } of targets) {
    if (file.language.explicitExports && firstTarget(view, exportOf(view, file, "default"), targets))
      keys.add(moduleKey(file.path));
  }
  for (const key of keys) {
    const paths = nearestFirst(view.mentioning(key), targets[0]?.file.path ?? "").slice(0, LIMITS.filesForName / 4);
    for (const file of view.files(paths)) {
      const { imports, exports } = file.facts;
      const fits = (index: number) => {
        const entry = imports[index];
        return entry !== undefined && (renameKey(entry.name ?? "") === key || moduleKey(entry.module) === key);
      };
      const renamed = [
        ...imports.flatMap(({ as }, index) =>
          as && fits(index) ? [{ name: as, read: () => importedBy(view, file, index) }] : [],
        ),
        ...exports
          .filter(({ value }) => fits(Number(value.slice(1))) || names.has(value.slice(value.lastIndexOf(".") + 1)))
          .map(({ name, value }) => ({
            name,
            read: () => evaluate(view, { file, symbol: undefined, line: 0 }, value),
          })),
      ];
      for (const { name, read } of renamed) {
        if (names.has(name) || names.size >= MAX_NAMES || !firstTarget(view, read(), targets)) continue;
        if (name !== "default") names.add(name);
        keys.add(name === "default" ? moduleKey(file.path) : renameKey(name));
      }
    }
  }
  return [...names];
}
