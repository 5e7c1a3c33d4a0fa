import { escapeRegExp } from "@docent/common/text";
import { holdsValue } from "../../../languages/facts.ts";
import type { Session } from "../../session.ts";
import { isCallable, spotOf } from "./spot.ts";
import type { Link } from "./step.ts";

/** The fields that a function is put into, as by `this.handler = wrap(route)`. Whoever uses such a field may call it. */
export async function findStoringFields(uses: Link[], session: Session): Promise<Link[]> {
  const links: Link[] = [];
  for (const { spot, line, verb, toward } of uses) {
    const user = spot.definition?.symbol;
    const stored = toward.definition?.symbol;
    if (verb !== "uses" || !stored || !isCallable(stored) || !user || user.kind === "function") continue;
    const assignment = new RegExp(`^\\s*(?:\\$?\\w+(?:\\.|->)|@)(\\w+) *=[^=].*${escapeRegExp(stored.name)}`);
    const [, name] = assignment.exec((await session.lines(spot.path))[line - 1] ?? "") ?? [];
    const qualified = user.qualifiedName.slice(0, -user.name.length) + name;
    const [field] = name ? await session.graph.definitions(qualified, session.signal) : [];
    if (!field || !holdsValue(field.symbol.kind)) continue;
    links.push({ spot: spotOf(field), line: field.symbol.line, verb: "holds", toward, certainty: "name" });
  }
  return links;
}
