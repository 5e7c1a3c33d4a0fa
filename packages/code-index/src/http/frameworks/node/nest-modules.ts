import { joinPaths } from "../../paths.ts";
import type { Run } from "../../running/run.ts";
import { textOf } from "../../running/texts.ts";
import { type Class, eachOf, entryOf, type Value } from "../../running/values.ts";
import { decoratorsOf } from "./nest-decorators.ts";

type ModuleCode = Class["code"];

export interface Registered {
  controller: Class;
  /** The path that `RouterModule` gives to its module. */
  prefix: string;
}

/** The controllers of a module and of all that it imports. */
export async function controllersOf(root: Value | undefined, run: Run): Promise<Registered[]> {
  const controllers: [Class, ModuleCode | undefined][] = [];
  const prefixes = new Map<ModuleCode | undefined, string>();
  const seen = new Set<ModuleCode | Value>();

  function addPrefixes(routes: Value | undefined, above: string): void {
    for (const route of eachOf(routes)) {
      const path = joinPaths(above, textOf(entryOf(route, "path")));
      const module = entryOf(route, "module") ?? route;
      if (module.is === "class") prefixes.set(module.code, path);
      addPrefixes(entryOf(route, "children"), path);
    }
  }

  async function addParts(metadata: Value | undefined, module: ModuleCode | undefined): Promise<void> {
    for (const one of eachOf(entryOf(metadata, "controllers"))) if (one.is === "class") controllers.push([one, module]);
    for (const one of eachOf(entryOf(metadata, "imports"))) await visit(one);
  }

  async function visit(value: Value): Promise<void> {
    const key = value.is === "class" ? value.code : value;
    if (seen.has(key)) return;
    seen.add(key);
    if (value.is === "class") {
      await addParts((await decoratorsOf(value.code.marks, value, run)).get("Module")?.[0], value.code);
    } else if (value.is === "table") {
      // A dynamic module, as `forRoot()` returns it.
      const module = entryOf(value, "module");
      await addParts(value, module?.is === "class" ? module.code : undefined);
      if (module) await visit(module);
    } else if (value.is === "opaque") {
      const [first, second] = value.given ?? [];
      if (/\.RouterModule\.(?:register|forRoutes)\(\)$/.test(value.outside ?? "")) addPrefixes(second, "");
      else if (value.outside?.endsWith(".forwardRef()") && first?.is === "function")
        await visit(await run.invoke(first, []));
      else if (first?.is === "class") await visit(first);
    }
  }

  for (const one of eachOf(root)) await visit(one);
  return controllers.map(([controller, module]) => ({ controller, prefix: prefixes.get(module) ?? "" }));
}
