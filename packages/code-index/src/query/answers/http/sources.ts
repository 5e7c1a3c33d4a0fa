import { LRUCache } from "lru-cache";
import type { Sources } from "../../../http/running/sources.ts";
import { languageOf } from "../../../languages/registry.ts";
import type { Code } from "../../../languages/sketch/code.ts";
import type { Repository } from "../../../repositories/repository.ts";
import type { Session } from "../../session.ts";

/** By blob key, so these serve every branch and outlast edits to other files. A sketch's size is its text's. */
const sketches = new LRUCache<string, { code: Code[] | undefined }>({ maxSize: 8_000_000 });
const signs = new LRUCache<string, Map<RegExp, boolean>>({ max: 100_000 });

export function sourcesOf(session: Session, repository: Repository): Sources {
  const { view, signal, walkingGraph: graph } = session;
  const textOf = async (path: string) => (await session.lines(path)).join("\n");
  return {
    paths: view.paths,
    signal,
    textOf,
    factsOf: async (path) => (await session.facts([path])).get(path),
    async sketchOf(path) {
      const key = view.files.get(path)?.key;
      const known = key === undefined ? { code: undefined } : sketches.get(key);
      if (known || key === undefined) return known?.code;
      const text = await textOf(path);
      const code = await repository.parts.sketch({ language: languageOf(path), text }, signal);
      sketches.set(key, { code }, { size: text.length + 1 });
      return code;
    },
    async signsIn(path, patterns) {
      const key = view.files.get(path)?.key ?? "";
      const known = signs.get(key) ?? new Map<RegExp, boolean>();
      const untried = patterns.filter((pattern) => !known.has(pattern));
      const text = untried.length > 0 ? await textOf(path) : "";
      for (const pattern of untried) known.set(pattern, pattern.test(text));
      signs.set(key, known);
      return patterns.filter((pattern) => known.get(pattern));
    },
    meaningAt: (path, line, name, isMember, nth) => graph.meaningAt({ path, line, name, isMember, nth }, signal),
    moduleOf: (path, spelling) => graph.moduleOf(path, spelling, signal),
    definitions: (name) => graph.definitions(name, signal),
    async usersOf(definitions) {
      const { edges } = await graph.referencesTo(
        definitions.map(({ id }) => id),
        { signal },
      );
      return edges.filter(({ kind }) => kind !== "import");
    },
  };
}
