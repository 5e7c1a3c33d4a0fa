import { type Definition, type Edge, edgesAt, type Links, resolvedFirst } from "../../../graph/graph.ts";
import { holdsValue } from "../../../languages/facts.ts";
import type { Session } from "../../session.ts";
import { type Checked, type Checking, keyOf, MAX_CHECKED } from "./checking.ts";
import { holderOf, type Meant, meaningsOf, positionsOf, siteAt } from "./places.ts";

/** The corrected edge, or where the line goes instead. Undefined where the index's word stands. */
type Verdict = Edge | "elsewhere" | "unlikely" | undefined;

/** In these files a compiler infers types that nothing enforces, so its word against a link is no proof. */
const INFERRED = /\.(?:py|[cm]?js|jsx)$/;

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

  const verdicts = new Map<Edge, Verdict>();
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
  const doubted = [...links.edges, ...links.unlikely].filter((edge) => verdicts.get(edge) === "unlikely");
  return {
    links: { edges: resolvedFirst(edges), unlikely: [...doubted, ...links.unlikely.filter(isOpen)] },
    unchecked: served.length - asked.length,
  };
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

/** `overridden` remembers what was looked up. */
async function judge(
  edge: Edge,
  { definitions, isWhole, isForeign }: Meant,
  checking: Checking,
  overridden: Map<string, Definition | undefined>,
): Promise<Verdict> {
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
    // The compiler names the base's method. Only the index knows whether the receiver can be of the subject's type.
    const certainty = edge.resolved ? ({ isCompiled: true } as const) : {};
    if (to) return { ...direct, to, via: base.symbol.qualifiedName, ...certainty };
  }
  const mayPassOn = await Promise.all(definitions.map((definition) => mayStandForAnother(definition, session)));
  const mayOverride = isForeign ? await Promise.all(subjects.map((one) => mayHaveForeignBase(one, session))) : [];
  if (!isWhole || edge.via !== undefined || [...mayPassOn, ...mayOverride].includes(true)) return undefined;
  return INFERRED.test(edge.path) ? "unlikely" : "elsewhere";
}

/** A call of another project's method reaches an override of it. In Go, a type does not name its interfaces. */
async function mayHaveForeignBase(subject: Definition, session: Session): Promise<boolean> {
  return subject.symbol.owner !== undefined || (await holderOf(subject, session))?.bases !== undefined;
}

/** A constructor is called by its type's name. */
function isSame(a: Definition, b: Definition): boolean {
  const constructs = ({ symbol }: Definition, type: Definition) =>
    symbol.kind === "constructor" && symbol.parent === type.index;
  return a.path === b.path && (a.index === b.index || constructs(a, b) || constructs(b, a));
}

/** A variable may hold the subject, a declaration may describe it, and it may fit an interface that it does not name. */
async function mayStandForAnother(definition: Definition, session: Session): Promise<boolean> {
  const { path, symbol } = definition;
  if (holdsValue(symbol.kind) || symbol.declaration || /\.(?:d\.[cm]?ts|pyi)$/.test(path)) return true;
  const parent = await holderOf(definition, session);
  return parent?.kind === "interface" || parent?.kind === "type" || /\bProtocol\b/.test(parent?.signature ?? "");
}
