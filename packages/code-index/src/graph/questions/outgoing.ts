import { referencesOf } from "../../languages/facts.ts";
import type { Edge } from "../answers.ts";
import { nameKey } from "../lookup-keys.ts";
import type { Loader } from "../resolution/loader.ts";
import { match, resolve } from "../resolution/references.ts";
import { type Entity, isFunction } from "../resolution/source-file.ts";
import { isEntity } from "../resolution/values.ts";
import { edgeOf } from "./incoming.ts";

/** A call on an unknown receiver is shown only if so few files define its name that a guess is of use. */
const MAX_FILES_FOR_GUESS = 2;

/** For each caller, what it calls in the repository, once each, with what is nested in it included. */
export async function findOutgoing(
  loader: Loader,
  callers: Entity[],
  maxCalls: number,
  guesses: boolean,
): Promise<Edge[][]> {
  const sites = callers.flatMap((caller) => {
    const { start, end } = caller.symbol;
    const seen = new Set<string>();
    return referencesOf(caller.file.facts, undefined, [start, end])
      .filter(({ kind, name, receiver, argumentCount, symbol = -1 }) => {
        return (
          kind === "call" && symbol >= caller.index && seen.size < seen.add(`${receiver} ${name} ${argumentCount}`).size
        );
      })
      .slice(0, maxCalls)
      .map((reference) => ({ caller, reference }));
  });
  const edges = await loader.settleEach(sites, ({ caller: { file }, reference }) => {
    const values = resolve(loader, file, reference);
    const entities = values.filter(isEntity);
    const target = entities.find(({ symbol }) => !symbol.declaration) ?? entities[0];
    if (target) return edgeOf(file, reference, { target, resolved: true });
    if (!guesses || !values.some(({ tag }) => tag === "unknown")) return undefined;
    const paths = loader.defining(nameKey(reference.name));
    if (paths.length > MAX_FILES_FOR_GUESS) return undefined;
    const found = match(
      loader,
      file,
      reference,
      values,
      loader.files(paths).flatMap((other) => other.named(reference.name).filter(isFunction)),
    );
    return found && edgeOf(file, reference, found);
  });
  return callers.map((caller) => {
    const seen = new Set<string>();
    return edges
      .flatMap((edge, at) => (edge && sites[at]?.caller === caller ? [edge] : []))
      .sort((a, b) => Number(b.resolved) - Number(a.resolved) || a.line - b.line)
      .filter(({ to }) => seen.size < seen.add(`${to?.index} ${to?.path}`).size);
  });
}
