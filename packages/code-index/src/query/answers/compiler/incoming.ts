import { type Definition, type Edge, edgesAt, type Links } from "../../../graph/graph.ts";
import { holdsValue } from "../../../languages/facts.ts";
import type { Session } from "../../session.ts";
import { type Checked, type Checking, keyOf, MAX_CHECKED } from "./checking.ts";
import { type Meant, meaningsOf, positionsOf, siteAt } from "./places.ts";

/**
 * Asks a compiler what each possible caller or reference means. Its own list of references only adds candidates, since
 * servers also list there the uses of a method's siblings.
 */
export async function checkIncoming(links: Links, onlyCalls: boolean, checking: Checking): Promise<Checked<Links>> {
  const { compiler, session } = checking;
  const listed = await listedByCompiler(onlyCalls, checking);
  const known = new Set([...links.edges, ...links.unlikely].map(keyOf));
  const added = listed.filter((edge) => !known.has(keyOf(edge)));
  const doubtfulFirst = [
    ...added,
    ...links.edges.filter(({ resolved }) => !resolved),
    ...links.unlikely,
    ...links.edges.filter(({ resolved }) => resolved),
  ];
  const served = doubtfulFirst.filter(({ path }) => compiler.serves(path));
  const asked = served.slice(0, MAX_CHECKED);
  const meanings = await meaningsOf(asked, compiler, session);

  const verdicts = new Map<Edge, Edge | "elsewhere" | undefined>();
  const overridden = new Map<string, Definition | undefined>();
  for (const [at, edge] of asked.entries()) {
    const meant = meanings[at];
    if (meant) verdicts.set(edge, await judge(edge, meant, checking, overridden));
  }
  const confirmed = [...verdicts.values()].filter((verdict) => typeof verdict === "object");
  const isOpen = (edge: Edge) => verdicts.get(edge) === undefined;
  const unasked = served.slice(MAX_CHECKED).filter((edge) => added.includes(edge));
  const order = new Map(links.edges.map((edge, at) => [keyOf(edge), at]));
  const placeOf = (edge: Edge) => order.get(keyOf(edge)) ?? order.size;
  const edges = [...confirmed.sort((a, b) => placeOf(a) - placeOf(b)), ...links.edges.filter(isOpen), ...unasked];
  return { links: { edges, unlikely: links.unlikely.filter(isOpen) }, unchecked: served.length - asked.length };
}

async function listedByCompiler(
  onlyCalls: boolean,
  { compiler, session, subjects, isInScope }: Checking,
): Promise<Edge[]> {
  const own = subjects.filter(({ path }) => compiler.serves(path)).slice(0, MAX_CHECKED);
  const positions = await Promise.all(own.map(({ path, symbol }) => positionsOf({ path, ...symbol }, session)));
  const places = (await compiler.ask("references", positions.flat())).flat();
  const inView = places.filter(({ path }) => session.view.files.has(path) && isInScope(path));
  const facts = await session.facts([...new Set(inView.map(({ path }) => path))]);
  const edges = new Map<string, Edge>();
  for (const place of inView) {
    const ofFile = facts.get(place.path);
    const found = ofFile ? edgesAt(ofFile, await siteAt(place, session)) : [];
    const edge = found.find(({ kind }) => kind === "call") ?? (onlyCalls ? undefined : found[0]);
    if (edge) edges.set(keyOf(edge), edge);
  }
  return [...edges.values()];
}

/** The confirmed edge, or undefined where the index's word stands. `overridden` remembers what was looked up. */
async function judge(
  edge: Edge,
  { definitions, isWhole }: Meant,
  checking: Checking,
  overridden: Map<string, Definition | undefined>,
): Promise<Edge | "elsewhere" | undefined> {
  const { subjects, session } = checking;
  const { via: _via, ...direct } = edge;
  const subject = subjects.find((one) => definitions.some((definition) => isSame(one, definition)));
  if (subject) return { ...direct, to: subject, resolved: true, isCompiled: true };

  for (const base of definitions.filter(({ symbol }) => symbol.kind === "method")) {
    if (!overridden.has(base.id)) {
      const { edges } = await session.graph.subtypesOf([base.id], { signal: session.signal });
      overridden.set(
        base.id,
        subjects.find(({ id }) => edges.some(({ from, resolved }) => resolved && from?.id === id)),
      );
    }
    const to = overridden.get(base.id);
    // The index may know that the receiver is of a type that does not reach the override.
    if (to && edge.to) return { ...direct, to, via: base.symbol.qualifiedName, resolved: true, isCompiled: true };
  }
  const mayPassOn = await Promise.all(definitions.map((definition) => mayStandForAnother(definition, session)));
  const isElsewhere = isWhole && edge.via === undefined && !mayPassOn.includes(true);
  return isElsewhere ? "elsewhere" : undefined;
}

/** A constructor is called by its type's name. */
function isSame(a: Definition, b: Definition): boolean {
  const constructs = ({ symbol }: Definition, type: Definition) =>
    symbol.kind === "constructor" && symbol.parent === type.index;
  return a.path === b.path && (a.index === b.index || constructs(a, b) || constructs(b, a));
}

/** A variable may hold the subject, a declaration may describe it, and it may fit an interface that it does not name. */
async function mayStandForAnother({ path, symbol }: Definition, session: Session): Promise<boolean> {
  if (holdsValue(symbol.kind) || symbol.declaration || /\.(?:d\.[cm]?ts|pyi)$/.test(path)) return true;
  const parent = (await session.facts([path])).get(path)?.symbols[symbol.parent ?? -1];
  return parent?.kind === "interface" || parent?.kind === "type" || /\bProtocol\b/.test(parent?.signature ?? "");
}
