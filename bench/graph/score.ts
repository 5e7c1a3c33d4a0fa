export interface Place {
  path: string;
  line: number;
}

export interface Judgement {
  /** Named as one would ask for them: `name`, or `Type.member`. */
  definitions: (Place & { name: string; callable: boolean; isAsked?: boolean })[];
  /** A call without targets is one that the judge could not resolve. */
  calls: (Place & { name: string; targets: Place[] })[];
  /** Names that are not written as calls, such as method references. Listing one is no fault, and missing one is none. */
  uses?: Judgement["calls"];
}

export interface Contestant {
  definitions(name: string): Promise<Place[]>;
  /** `via` names what a line calls, where Docent says that it reaches the subject through that. */
  callers(name: string): Promise<(Place & { via?: string })[]>;
}

const idOf = ({ path, line }: Place) => `${path}:${line}`;
const lastPart = (name: string) => name.slice(name.lastIndexOf(".") + 1);

/** The lines that mean each definition, by its place. Those that the judge could not resolve are under their name. */
function linesByTarget(calls: Judgement["calls"]): Map<string, string[]> {
  const lines = new Map<string, string[]>();
  for (const call of calls) {
    for (const key of call.targets.length > 0 ? call.targets.map(idOf) : [call.name]) {
      if (!lines.get(key)?.push(idOf(call))) lines.set(key, [idOf(call)]);
    }
  }
  return lines;
}

/** Asks once for each name. A bare name means every definition that has it, members too. */
export async function score(
  { definitions, calls, uses = [] }: Judgement,
  contestant: Contestant,
  log?: (fault: string) => void,
) {
  const count = { found: 0, right: 0, indirect: 0, wrong: 0, unjudged: 0, missed: 0 };
  const callsOf = linesByTarget(calls);
  const allOf = linesByTarget([...calls, ...uses]);
  const meantBy = (name: string) => definitions.filter((one) => one.callable && `.${one.name}`.endsWith(`.${name}`));
  const linesOf = (name: string, lines: Map<string, string[]>) =>
    new Set(meantBy(name).flatMap((one) => lines.get(idOf(one)) ?? []));
  const askedLines = new Set([...calls, ...uses].map((call) => `${call.name} ${idOf(call)}`));
  const asked = definitions.filter(({ isAsked = true }) => isAsked);
  for (const name of new Set(asked.map((one) => one.name))) {
    const answer = new Set((await contestant.definitions(name)).map(idOf));
    for (const one of asked.filter((definition) => definition.name === name)) {
      if (answer.has(idOf(one))) count.found++;
      else log?.(`definition ${name} ${idOf(one)}`);
    }
    if (meantBy(name).length === 0) continue;
    const [truth, named, unjudged] = [linesOf(name, callsOf), linesOf(name, allOf), new Set(allOf.get(lastPart(name)))];
    const callers = new Map((await contestant.callers(name)).map((caller) => [idOf(caller), caller]));
    const verdictOf = (id: string) => {
      const via = callers.get(id)?.via;
      if (!callers.has(id)) return "missed";
      if (truth.has(id)) return "right";
      if (named.has(id) || (via && linesOf(via, allOf).has(id))) return "indirect";
      // In a sample, the judge was asked only about the lines that hold the name, and only in some files.
      const wasAsked = uses.length === 0 || askedLines.has(`${lastPart(name)} ${id}`);
      return unjudged.has(id) || !wasAsked ? "unjudged" : "wrong";
    };
    for (const id of new Set([...callers.keys(), ...truth])) {
      const verdict = verdictOf(id);
      count[verdict]++;
      if (verdict === "wrong" || verdict === "missed") log?.(`${verdict} ${name} ${id}`);
    }
  }
  const sound = count.right + count.indirect;
  const share = (part: number, whole: number) => Number((part / whole).toFixed(3));
  return {
    definitions: share(count.found, asked.length),
    precision: share(sound, sound + count.wrong),
    "precision, unjudged as wrong": share(sound, sound + count.wrong + count.unjudged),
    recall: share(count.right, count.right + count.missed),
    calls: count.right + count.missed,
  };
}
