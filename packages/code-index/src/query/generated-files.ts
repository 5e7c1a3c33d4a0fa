import { generatedByAttributes, isAttributesFile } from "../files/attributes.ts";
import { isGeneratedPath } from "../files/generated.ts";
import { GENERATED_KEY } from "../indexing/keys.ts";
import type { View } from "../indexing/view.ts";
import { postingsOf } from "./postings.ts";

type IsGenerated = (path: string) => boolean;

const attributesFiles = new WeakMap<readonly string[], string[]>();
const tests = new WeakMap<View, IsGenerated>();

/** Tells which files of a view a tool wrote. What the project's attributes say overrules the name and the content. */
export async function generatedIn(
  view: View,
  linesOf: (path: string) => Promise<string[]>,
  signal: AbortSignal,
): Promise<IsGenerated> {
  const known = tests.get(view);
  if (known) return known;

  const files = attributesFiles.get(view.paths) ?? view.paths.filter(isAttributesFile);
  attributesFiles.set(view.paths, files);
  const texts = new Map<string, string>();
  for (const path of files) texts.set(path, (await linesOf(path)).join("\n"));
  const byAttributes = generatedByAttributes(texts);

  const rows = (await postingsOf([GENERATED_KEY], view, signal)).get(GENERATED_KEY) ?? [];
  const marked = new Set(Array.from(rows, (row) => view.table.slotAt(row)?.blob.id));
  const test = (path: string) => byAttributes(path) ?? (marked.has(view.files.get(path)?.id) || isGeneratedPath(path));
  tests.set(view, test);
  return test;
}
