import { type Reference, referencesOf } from "../../languages/facts.ts";
import type { Callees, Edge } from "../answers.ts";
import { nameKey } from "../lookup-keys.ts";
import type { Loader } from "../resolution/loader.ts";
import { match } from "../resolution/matching.ts";
import { mayBeCall, resolve } from "../resolution/references.ts";
import { type Entity, isFunction, type SourceFile } from "../resolution/source-file.ts";
import { Targets } from "../resolution/targets.ts";
import { isEntity } from "../resolution/values.ts";
import { edgeOf, firstOfEach } from "./edges.ts";

/** A call on an unknown receiver gets an edge only if so few files define its name that a guess is of use. */
const MAX_FILES_FOR_GUESS = 2;

/** An edge, or why a call has none. A name without brackets may turn out to be no call. */
type Destination = Edge | "outside" | "unfollowed" | undefined;

/** For each caller, what it calls, with what is nested in it included. */
export async function findOutgoing(
  loader: Loader,
  callers: Entity[],
  { maxCalls, guesses }: { maxCalls?: number; guesses: boolean },
): Promise<Callees[]> {
  const results: Callees[] = [];
  const sites = callers.flatMap((caller) => {
    const result: Callees = { edges: [], unlikely: [], outside: [], unfollowed: [] };
    results.push(result);
    return callsIn(caller, maxCalls).map((reference) => ({ file: caller.file, reference, result }));
  });
  const followed = await loader.settleEach(sites, (site) => ({
    ...site,
    destination: follow(loader, site.file, site.reference, guesses),
  }));
  for (const { reference, result, destination } of followed) {
    if (typeof destination === "string") result[destination].push(reference.name);
    else if (destination) result.edges.push(destination);
  }
  for (const { edges } of results) edges.sort((a, b) => Number(b.resolved) - Number(a.resolved) || a.line - b.line);
  return results;
}

/** Every call; with a limit, the first few that differ. */
function callsIn({ file, symbol, index }: Entity, limit: number | undefined): Reference[] {
  const calls = referencesOf(file.facts, undefined, [symbol.start, symbol.end]).filter(
    (reference) => mayBeCall(file, reference) && (reference.symbol ?? -1) >= index,
  );
  if (limit === undefined) return calls;
  return firstOfEach(calls, (call) => `${call.receiver} ${call.name} ${call.argumentCount}`).slice(0, limit);
}

function follow(loader: Loader, file: SourceFile, reference: Reference, guesses: boolean): Destination {
  const meaning = resolve(loader, file, reference);
  const entities = meaning.values.filter(isEntity);
  const target = entities.find(({ symbol }) => !symbol.declaration) ?? entities[0];
  if (reference.kind !== "call" && !(target && isFunction(target))) return undefined;
  if (target) return edgeOf(file, reference, { target, resolved: !meaning.isDoubtful, misfit: meaning.misfit });
  if (!meaning.values.some(({ tag }) => tag === "unknown")) return "outside";
  if (!guesses) return "unfollowed";

  const paths = loader.defining(nameKey(reference.name));
  if (paths.length === 0) return "outside";
  if (paths.length > MAX_FILES_FOR_GUESS) return "unfollowed";
  const candidates = loader.files(paths).flatMap((other) => other.named(reference.name).filter(isFunction));
  const found = match(loader, file, reference, meaning, new Targets(candidates));
  return found && !found.isUnlikely ? edgeOf(file, reference, found) : "unfollowed";
}
