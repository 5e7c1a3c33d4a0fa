import { evaluate } from "./evaluate.ts";
import { memberOf } from "./members.ts";
import { inNamespace } from "./namespaces.ts";
import { namedImports, wildcardImports } from "./scopes.ts";
import type { SourceFile } from "./source-file.ts";
import { isEntity, LOST, outside, type Value } from "./values.ts";
import type { View } from "./view.ts";

type Module = Extract<Value, { tag: "module" }>;

const topOf = (file: SourceFile) => ({ file, symbol: undefined, line: 0 });

/** What one of a file's imports stands for. */
export function importedBy(view: View, file: SourceFile, index: number): Value[] {
  const entry = file.facts.imports[index];
  if (!entry) return [LOST];
  return view.memo(`import ${index} ${file.path}`, () => {
    const sources = sourcesOf(view, file, entry.module);
    const { name } = entry;
    return name === undefined ? sources : sources.flatMap((source) => memberOf(view, topOf(file), source, name));
  });
}

function sourcesOf(view: View, from: SourceFile, spelling: string): Value[] {
  const { findModule, pathsStartAnywhere, packageName } = from.language;
  if (pathsStartAnywhere) return evaluate(view, topOf(from), spelling);
  if (findModule) {
    const found = findModule(spelling, from.path, view.paths);
    return [found ? { tag: "module", path: found === "outside" ? undefined : found.path, spelling, from } : LOST];
  }
  if (packageName) return [{ tag: "namespace", name: packageName(spelling), from, imported: spelling }];
  const dot = spelling.lastIndexOf(".");
  const types = inNamespace(
    view,
    { tag: "namespace", name: spelling.slice(0, Math.max(0, dot)), from },
    spelling.slice(dot + 1),
  );
  return types.length > 0 ? types : [{ tag: "namespace", name: spelling, from }];
}

export function moduleMember(view: View, module: Module, name: string): Value[] {
  const { path, spelling, from } = module;
  const file = path === undefined ? undefined : view.file(path);
  const found = file ? exportOf(view, file, name) : [];
  if (found.some((value) => value !== LOST)) return found;
  const inner = from.language.findSubmodule?.({ path, spelling }, name, from.path, view.paths);
  if (inner) return [{ tag: "module", ...inner, from }];
  if (path === undefined) return [outside(name)];
  if (!file?.language.explicitExports) return [LOST];
  if (name === "default") return [module];
  // CommonJS: the members of `module.exports` are the module's.
  const members = view.memo(`main member ${name} ${path}`, () =>
    exportOf(view, file, "default").flatMap((main) => memberOf(view, topOf(file), main, name)),
  );
  return members.some(isEntity) ? members : [LOST];
}

/** What a file offers under a name, itself or by passing it on. */
export function exportOf(view: View, file: SourceFile, name: string): Value[] {
  return view.memo(`export ${name} ${file.path}`, () => {
    if (!file.language.explicitExports) {
      const defined = file
        .named(name)
        .filter(({ symbol }) => symbol.parent === undefined && !symbol.owner && !symbol.scope);
      const own = [...defined, ...namedImports(view, file, name)];
      return own.length > 0 ? own : wildcardImports(view, file, name);
    }
    const offered = (wanted: string) =>
      file.facts.exports
        .filter((entry) => entry.name === wanted)
        .flatMap(({ value }) => evaluate(view, topOf(file), value));
    const own = offered(name);
    if (own.length > 0 || name === "default") return own;
    return offered("*").flatMap((source) => {
      const next = source.tag === "module" && source.path !== undefined ? view.file(source.path) : undefined;
      return next ? exportOf(view, next, name) : [];
    });
  });
}
