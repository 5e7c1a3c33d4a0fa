import { type Callees, type Edge, edgesAt } from "../../../graph/graph.ts";
import { holdsValue, referencesOf } from "../../../languages/facts.ts";
import { type Checked, type Checking, keyOf, MAX_CHECKED } from "./checking.ts";
import { meaningsOf } from "./places.ts";

/** Asks a compiler where each call in the subjects goes. */
export async function checkCallees(
  links: Callees,
  { compiler, session, subjects, isInScope }: Checking,
): Promise<Checked<Callees>> {
  const own = subjects.filter(({ path }) => compiler.serves(path));
  const facts = await session.facts(own.map(({ path }) => path));
  const calls = new Map<string, Edge>();
  for (const { path, symbol } of own) {
    const ofFile = facts.get(path);
    if (!ofFile) continue;
    for (const { line, name } of referencesOf(ofFile, undefined, [symbol.start, symbol.end])) {
      const call = edgesAt(ofFile, { path, line, name }).find(({ kind }) => kind === "call");
      if (call) calls.set(keyOf(call), call);
    }
  }
  const asked = [...calls.values()].slice(0, MAX_CHECKED);
  const meanings = await meaningsOf(asked, compiler, session);

  const confirmed: Edge[] = [];
  const settled = new Set<string>();
  const outside = new Set<string>();
  for (const [at, call] of asked.entries()) {
    const { definitions = [], isWhole } = meanings[at] ?? {};
    // The index may know which function a variable holds.
    if (!isWhole || definitions.some(({ symbol }) => holdsValue(symbol.kind))) continue;
    settled.add(keyOf(call));
    if (definitions.length === 0) outside.add(call.name);
    const misfit = links.edges.find((edge) => keyOf(edge) === keyOf(call))?.misfit;
    for (const to of definitions)
      if (isInScope(to.path)) confirmed.push({ ...call, to, misfit, resolved: true, isCompiled: true });
  }
  const open = new Set([...calls.values()].filter((call) => !settled.has(keyOf(call))).map(({ name }) => name));
  const isOpen = (name: string) => open.has(name) || own.length < subjects.length;
  const checked: Callees = {
    edges: [...confirmed, ...links.edges.filter((edge) => !settled.has(keyOf(edge)))],
    unlikely: links.unlikely,
    outside: [...new Set([...outside, ...links.outside.filter(isOpen)])],
    unfollowed: links.unfollowed.filter(isOpen),
  };
  return { links: checked, unchecked: calls.size - asked.length };
}
