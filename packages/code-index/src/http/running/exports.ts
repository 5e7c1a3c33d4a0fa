import type { Run } from "./run.ts";
import type { Value } from "./values.ts";

/** What a JavaScript or TypeScript file exports under a name, also where it renames it or passes on another file's. */
export async function exportOf(
  path: string,
  name: string,
  run: Run,
  seen = new Set<string>(),
): Promise<Value | undefined> {
  const [facts, module] = [await run.sources.factsOf(path), await run.module(path)];
  if (!facts || !module || seen.has(`${name} ${path}`)) return undefined;
  seen.add(`${name} ${path}`);
  const importOf = (written: string) => facts.imports.find(({ as }, at) => written === as || written === `%${at}`);
  async function from(spelling: string, wanted: string): Promise<Value | undefined> {
    const source = await run.sources.moduleOf(path, spelling);
    return source === undefined ? undefined : exportOf(source, wanted, run, seen);
  }

  const written = facts.exports.find((one) => one.name === name)?.value;
  if (written === undefined) {
    for (const { value } of facts.exports.filter((one) => one.name === "*")) {
      const passed = importOf(value);
      const found = passed && (await from(passed.module, name));
      if (found) return found;
    }
    return undefined;
  }
  const imported = importOf(written);
  const own = facts.symbols.find((_, at) => written === `@${at}`)?.name ?? written;
  const found = imported ? await from(imported.module, imported.name ?? "default") : await module.variable(own);
  return found ?? (await module.variable(name)) ?? run.outsideNamed(path, own);
}
