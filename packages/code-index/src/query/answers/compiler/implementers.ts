import type { Definition, Edge, Links } from "../../../graph/graph.ts";
import { holdsValue } from "../../../languages/facts.ts";
import type { Session } from "../../session.ts";
import { type Checked, type Checking, MAX_CHECKED } from "./checking.ts";
import { definitionAt, holderOf, positionsOf } from "./places.ts";

/** Adds the implementers that a compiler knows, and confirms those that the index found. */
export async function checkImplementers(
  links: Links,
  { compiler, session, subjects, isInScope }: Checking,
): Promise<Checked<Links>> {
  const own = subjects.filter(({ path }) => compiler.serves(path));
  const confirmed = new Map<string, Edge>();
  for (const subject of own.slice(0, MAX_CHECKED)) {
    const { path, symbol } = subject;
    const isContract = await isAbstract(subject, session);
    const places = await compiler.ask("implementation", (await positionsOf({ path, ...symbol }, session)).slice(0, 1));
    for (const place of places.flat().filter((one) => session.view.files.has(one.path) && isInScope(one.path))) {
      const from = await definitionAt(place, session);
      if (!from || holdsValue(from.symbol.kind) || subjects.some(({ id }) => id === from.id)) continue;
      const known = links.edges.find((edge) => edge.from?.id === from.id);
      const edge: Edge = known ?? {
        kind: "implements",
        path: from.path,
        line: place.line,
        from,
        name: symbol.name,
        to: subject,
        resolved: true,
      };
      // For anything but an interface, some servers list what it implements.
      if (known || isContract) confirmed.set(from.id, { ...edge, resolved: true, isCompiled: true });
    }
  }
  const others = links.edges.filter(({ from }) => !confirmed.has(from?.id ?? ""));
  return {
    links: { ...links, edges: [...confirmed.values(), ...others] },
    unchecked: Math.max(0, own.length - MAX_CHECKED),
  };
}

async function isAbstract(subject: Definition, session: Session): Promise<boolean> {
  const parent = await holderOf(subject, session);
  return [subject.symbol.kind, parent?.kind].some((kind) => kind === "interface" || kind === "trait");
}
