export interface Place {
  path: string;
  line: number;
}

export interface Judgement {
  /** Named as one would ask for them: `name`, or `Type.member`. */
  definitions: (Place & { name: string; callable: boolean })[];
  /** A call without targets is one that the judge could not resolve. */
  calls: (Place & { name: string; targets: Place[] })[];
}

export interface Contestant {
  definitions(name: string): Promise<Place[]>;
  callers(name: string): Promise<Place[]>;
}

const idOf = ({ path, line }: Place) => `${path}:${line}`;
const lastPart = (name: string) => name.slice(name.lastIndexOf(".") + 1);

/** Asks once for each name. A bare name means every definition that has it, members too. */
export async function score({ definitions, calls }: Judgement, contestant: Contestant, log?: (fault: string) => void) {
  const count = { found: 0, right: 0, wrong: 0, unjudged: 0, missed: 0 };
  const callsOf = new Map<string, string[]>();
  for (const call of calls) {
    for (const key of call.targets.length > 0 ? call.targets.map(idOf) : [call.name]) {
      if (!callsOf.get(key)?.push(idOf(call))) callsOf.set(key, [idOf(call)]);
    }
  }
  for (const name of new Set(definitions.map((one) => one.name))) {
    const answer = new Set((await contestant.definitions(name)).map(idOf));
    for (const one of definitions.filter((definition) => definition.name === name)) {
      if (answer.has(idOf(one))) count.found++;
      else log?.(`definition ${name} ${idOf(one)}`);
    }
    const meant = definitions.filter((one) => one.callable && (one.name === name || lastPart(one.name) === name));
    if (meant.length === 0) continue;
    const truth = new Set(meant.flatMap((one) => callsOf.get(idOf(one)) ?? []));
    const unjudged = new Set(callsOf.get(lastPart(name)));
    const callers = new Set((await contestant.callers(name)).map(idOf));
    for (const id of new Set([...callers, ...truth])) {
      const verdict = !callers.has(id) ? "missed" : truth.has(id) ? "right" : unjudged.has(id) ? "unjudged" : "wrong";
      count[verdict]++;
      if (verdict !== "right") log?.(`${verdict} ${name} ${id}`);
    }
  }
  const share = (part: number, whole: number) => Number((part / whole).toFixed(3));
  return {
    definitions: share(count.found, definitions.length),
    precision: share(count.right, count.right + count.wrong),
    "precision, unjudged as wrong": share(count.right, count.right + count.wrong + count.unjudged),
    recall: share(count.right, count.right + count.missed),
    calls: count.right + count.missed,
  };
}
