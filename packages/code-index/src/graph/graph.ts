import type { Graph, Relations } from "./answers.ts";
import { LIMITS } from "./limits.ts";
import { findMeant, partsOf } from "./questions/definitions.ts";
import { type Found, findIncoming } from "./questions/incoming.ts";
import { namesOf } from "./questions/other-names.ts";
import { findOutgoing } from "./questions/outgoing.ts";
import { findRelated } from "./questions/related.ts";
import { findOverrides, findSubtypes } from "./questions/subtypes.ts";
import type { GraphReader } from "./reader.ts";
import { Loader } from "./resolution/loader.ts";
import { definitionOf, type Entity, isData, isType, parentOf } from "./resolution/source-file.ts";

export type { Definition, Edge, Graph, RelatedSymbol, Relations } from "./answers.ts";
export { definedKeys, mentionedKeys } from "./lookup-keys.ts";
export type { GraphReader } from "./reader.ts";

type Question = (loader: Loader, targets: Entity[], parts: string[]) => Promise<Found>;

/** Costs nothing and keeps nothing between calls, so open one for each query. */
export function openGraph(reader: GraphReader): Graph {
  const about =
    (question: Question) =>
    async (name: string, signal?: AbortSignal): Promise<Relations> => {
      const loader = await Loader.open(reader, LIMITS.files, signal);
      const parts = partsOf(name);
      const targets = await loader.settle(() => findMeant(loader, parts));
      const { edges, filesLeftOut } = await question(loader, targets, parts);
      return { targets: targets.map(definitionOf), edges, filesLeftOut };
    };
  const definitions = about(async () => ({ edges: [], filesLeftOut: 0 }));

  return {
    definitions: async (name, signal) => (await definitions(name, signal)).targets,
    callers: about(incoming(true)),
    references: about(incoming(false)),
    callees: about(outgoing),
    subtypes: about(below),
    async related(symbols, signal) {
      const loader = await Loader.open(reader, symbols.length + LIMITS.related.files, signal);
      const entities = await loader.settleEach(symbols, ({ path, index }) => loader.file(path)?.at(index));
      const related = await findRelated(loader, [...new Set(entities.flatMap((entity) => entity ?? []))]);
      return entities.map((entity) => (entity && related.get(entity)) ?? []);
    },
  };
}

const incoming =
  (onlyCalls: boolean): Question =>
  async (loader, definitions, parts) => {
    // A constructor is called by its type's name.
    const types = definitions.flatMap((entity) => (entity.symbol.kind === "constructor" && parentOf(entity)) || []);
    const targets = [...new Set([...definitions, ...types.filter(isType)])];
    const names = targets.length > 0 ? await loader.settle(() => namesOf(loader, targets)) : parts.slice(-1);
    const search = { targets, names, holder: parts.at(-2), onlyCalls, maxFiles: LIMITS.filesForName };
    const [found = { edges: [], filesLeftOut: 0 }] = await findIncoming(loader, [search]);
    return found;
  };

const MAX_CALLERS = 10;
const MAX_CALLS = 300;

const outgoing: Question = async (loader, targets) => {
  const callers = targets.filter(({ symbol }) => !symbol.declaration).slice(0, MAX_CALLERS);
  const edges = (await findOutgoing(loader, callers, MAX_CALLS, true)).flat();
  return { edges: edges.sort((a, b) => Number(b.resolved) - Number(a.resolved)), filesLeftOut: 0 };
};

const below: Question = (loader, targets, parts) => {
  const isMember = (entity: Entity) => entity.symbol.kind === "method" || entity.symbol.kind === "property";
  const types = targets.filter(
    (entity) => !isMember(entity) && entity.symbol.kind !== "constructor" && !(isData(entity) && parentOf(entity)),
  );
  return types.length === 0 && targets.some(isMember)
    ? findOverrides(loader, targets.filter(isMember), LIMITS.filesForName)
    : findSubtypes(loader, types, parts.at(-1) ?? "", LIMITS.filesForName);
};
