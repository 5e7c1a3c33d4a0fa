import { languageById, languageOf } from "../../languages/registry.ts";
import type { Edge, Links } from "../answers.ts";
import { inBatches, LIMITS } from "../limits.ts";
import { callKey, nameKey } from "../lookup-keys.ts";
import { idOf } from "../resolution/source-file.ts";
import { Targets } from "../resolution/targets.ts";
import { inOrder } from "./edges.ts";
import { examine } from "./examine.ts";
import type { LinkQuery } from "./links.ts";
import { namesAndKeysOf } from "./other-names.ts";

/** The references in scope that mean one of the subjects, or may. Every file that has one of their names is read. */
export async function findIncoming(query: LinkQuery, onlyCalls: boolean): Promise<Links> {
  const { subjects, outsideName, pathFilter } = query;
  let { loader } = query;
  const { names, keys } =
    subjects.length > 0
      ? await loader.settle(() => namesAndKeysOf(loader, subjects))
      : { names: outsideName.slice(-1), keys: [] };
  // Every module has a default export, so that name means a target only in the files that import one.
  const isMember = subjects.some(({ symbol }) => symbol.name === "default" && symbol.parent !== undefined);
  const hasDefault = !isMember && subjects.length > 0 && subjects.every(({ file }) => file.language.explicitExports);
  const usesCount = (path: string) => !onlyCalls || languageById(languageOf(path))?.callsWithoutBrackets;
  const filesWith = (name: string) =>
    name === "default" && hasDefault
      ? keys.flatMap((key) => loader.mentioning(key))
      : [...loader.mentioning(callKey(name)), ...loader.mentioning(nameKey(name)).filter(usesCount)];
  const mentioning = await loader.settle(() => names.flatMap(filesWith));
  // Files of one folder need the same other files, so they are examined together.
  const candidates = [...new Set(mentioning)].filter(pathFilter).sort();

  const edges: Edge[][] = [];
  const unlikely: Edge[][] = [];
  const maxHeld = subjects.length + LIMITS.filesHeld;
  let targets = new Targets(subjects);
  for (const paths of inBatches(candidates)) {
    if (loader.filesHeld > maxHeld) {
      loader = loader.emptied();
      targets = new Targets(await loader.entities(subjects.map(idOf)));
    }
    const search = { targets, names, holder: outsideName.at(-2), onlyCalls };
    for (const found of await examine(loader, [{ search, paths }])) {
      edges.push(found.edges);
      unlikely.push(found.unlikely);
    }
  }
  const near = subjects[0]?.file.path ?? "";
  return { edges: inOrder(edges.flat(), near), unlikely: inOrder(unlikely.flat(), near) };
}
