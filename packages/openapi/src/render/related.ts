import { oneLine, someOf } from "./prose.ts";
import type { TypeWriter } from "./type-writer.ts";

const MAX_RELATED = 30;
const MAX_CUTS = 4;

export function relatedTypesOf(writers: TypeWriter[]): { name: string; id: string }[] {
  const mentioned = new Set(writers.flatMap((writer) => [...writer.mentioned]));
  return [...mentioned].slice(0, MAX_RELATED).map(({ name, id }) => ({ name, id }));
}

/** Says how to get what was left out. `shortened` is the id of an item whose long form has more. */
export function drillLine(writers: TypeWriter[], shortened: string | undefined): string {
  const cuts = [...new Set(writers.flatMap((writer) => [...writer.cuts]))].map(oneLine);
  const offers = [shortened && `id ${shortened}.full`, cuts.length > 0 && `schema ${someOf(cuts, MAX_CUTS)}`];
  const text = offers.filter(Boolean).join(" or ");
  return text && `Cut to fit; for more get ${text}`;
}
