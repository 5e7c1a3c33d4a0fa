import { type ReferenceKind, referencesOf } from "../languages/facts.ts";
import type { Definition, Edge, Graph } from "./answers.ts";
import type { GraphReader } from "./reader.ts";

export type { Definition, Edge, Graph, RelatedSymbol, Relations } from "./answers.ts";
export { definedKeys, mentionedKeys } from "./keys.ts";
export type { GraphReader } from "./reader.ts";

/** Costs nothing and keeps nothing between calls, so open one for each query. */
export function openGraph(reader: GraphReader): Graph {
  const definitions = async (name: string, signal?: AbortSignal): Promise<Definition[]> => {
    const key = (name.split(".").at(-1) ?? name).toLowerCase();
    const files = await reader.facts([...((await reader.filesDefining([key], signal)).get(key) ?? [])], signal);
    return [...files]
      .flatMap(([path, facts]) => facts.symbols.map((symbol, index) => ({ path, index, symbol })))
      .filter(({ symbol }) => `.${symbol.qualifiedName}`.endsWith(`.${name}`));
  };
  const incoming = (kinds?: ReferenceKind[]) => async (qualified: string, signal?: AbortSignal) => {
    const targets = await definitions(qualified, signal);
    const name = qualified.split(".").at(-1) ?? qualified;
    const key = name.toLowerCase();
    const files = await reader.facts([...((await reader.filesMentioning([key], signal)).get(key) ?? [])], signal);
    const edges: Edge[] = [];
    for (const [path, facts] of files) {
      for (const { kind, line, symbol: index = -1 } of referencesOf(facts, name)) {
        const symbol = facts.symbols[index];
        if (kinds && !kinds.includes(kind)) continue;
        edges.push({
          kind,
          path,
          line,
          from: symbol && { path, index, symbol },
          name,
          to: targets[0],
          resolved: false,
        });
      }
    }
    return { targets, edges, filesLeftOut: 0 };
  };
  return {
    definitions,
    callers: incoming(["call"]),
    references: incoming(),
    subtypes: incoming(["extends", "implements"]),
    callees: async (name, signal) => ({ targets: await definitions(name, signal), edges: [], filesLeftOut: 0 }),
    related: async (symbols) => symbols.map(() => []),
  };
}
