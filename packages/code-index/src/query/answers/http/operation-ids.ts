import { roleOf } from "@docent/common/file-role";
import { splitWords } from "@docent/retrieval/words";
import type { Definition, Edge } from "../../../graph/graph.ts";
import type { Session } from "../../session.ts";
import { isCallable } from "../reach/spot.ts";
import { type Opened, requestsOf } from "./traffic.ts";

const SERVES = /controller|handler|resource|endpoint|delegate|route|view|server|\bapi/i;

/** An operation's id as each language would spell it. Names are found whatever their case. */
function spellingsOf(operationId: string): string[] {
  const words = splitWords(operationId);
  return [...new Set([operationId, words.join(""), words.join("_")])];
}

/** In a server that is written from its spec, the functions that are named after an operation. */
export async function handlersNamed(operationId: string, opened: Opened): Promise<Definition[]> {
  const { graph, signal, isGenerated } = opened.session;
  const found = new Map<string, Definition>();
  for (const name of spellingsOf(operationId)) {
    for (const one of await graph.definitions(name, signal)) found.set(one.id, one);
  }
  const hasBody = ({ path, symbol }: Definition) =>
    isCallable(symbol) &&
    !symbol.declaration &&
    !symbol.scope &&
    symbol.end > symbol.line &&
    roleOf(path) === "source" &&
    !isGenerated(path);
  const serving = [...found.values()].filter(
    (one) => hasBody(one) && SERVES.test(`${one.path} ${one.symbol.qualifiedName}`),
  );
  if (serving.length === 0) return [];
  // A client's methods are named after the operations too.
  const { requests } = await requestsOf(opened);
  const sends = ({ path, symbol }: Definition) =>
    requests.some(({ place }) => place.path === path && symbol.start <= place.line && place.line <= symbol.end);
  const isController = ({ symbol }: Definition) => Number(SERVES.test(symbol.qualifiedName.split(".").at(-2) ?? ""));
  return serving.filter((one) => !sends(one)).sort((a, b) => isController(b) - isController(a));
}

/** The calls of a generated client that is not committed, such as Intrig's hooks, by the names that generators give. */
export async function callsNamed(operationId: string, { graph, signal }: Session): Promise<Edge[]> {
  const words = splitWords(operationId);
  if (words.length < 2) return [];
  const name = words.join("");
  const edges: Edge[] = [];
  for (const spelling of [
    `use${name}`,
    `use${name}Async`,
    `use${name}Query`,
    `use${name}Mutation`,
    name,
    `${name}Async`,
    words.join("_"),
  ]) {
    const isDefined = (await graph.definitions(spelling, signal)).length > 0;
    if (!isDefined) edges.push(...(await graph.callers(spelling, { signal })).edges);
  }
  // A resource or a constant may be spelled like an operation too.
  return edges.filter(({ kind }) => kind === "call");
}
