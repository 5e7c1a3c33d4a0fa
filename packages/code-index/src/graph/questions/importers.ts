import { type Import, type Reference, referencesOf } from "../../languages/facts.ts";
import { languageById, languageOf } from "../../languages/registry.ts";
import type { Edge } from "../answers.ts";
import { inBatches, LIMITS } from "../limits.ts";
import { callKey, nameKey } from "../lookup-keys.ts";
import type { Loader } from "../resolution/loader.ts";
import { sourcesOf } from "../resolution/modules.ts";
import type { SourceFile } from "../resolution/source-file.ts";
import { edgeOf } from "./edges.ts";

/** The lines that use what their file imports from a module: some names, or without any, all. Their edges have no `to`. */
export async function findImporters(first: Loader, path: string, names: string[] | undefined): Promise<Edge[]> {
  let loader = first;
  const familyOf = (one: string) => languageById(languageOf(one))?.family ?? languageOf(one);
  const mentioning = () =>
    names?.flatMap((name) => [nameKey(name), callKey(name)].flatMap((key) => loader.mentioning(key)));
  const candidates =
    (names?.includes("default") ? undefined : await loader.settle(mentioning)) ?? (await loader.reader.paths());
  const edges: Edge[][] = [];
  for (const paths of inBatches(
    [...new Set(candidates)].filter((one) => one !== path && familyOf(one) === familyOf(path)),
  )) {
    if (loader.filesHeld > LIMITS.filesHeld) loader = loader.emptied();
    const usesIn = (file: SourceFile) =>
      file.facts.imports
        .filter(({ module }) =>
          sourcesOf(loader, file, module).some((one) => one.tag === "module" && one.path === path),
        )
        .flatMap((entry) => usesOf(entry, file, names))
        .map((reference) => ({ ...edgeOf(file, reference), resolved: true }));
    edges.push(...(await loader.settleEach(paths, (one) => loader.files([one]).flatMap(usesIn))));
  }
  return edges.flat();
}

function usesOf({ name, as, all }: Import, { facts }: SourceFile, names: string[] | undefined): Reference[] {
  if (name !== undefined) return !names || names.includes(name) ? referencesOf(facts, as ?? name) : [];
  if (!names) return as === undefined ? [] : referencesOf(facts, as);
  return names.flatMap((one) => referencesOf(facts, one)).filter(({ receiver }) => receiver === (all ? undefined : as));
}
