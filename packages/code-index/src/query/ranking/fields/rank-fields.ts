import { roleOf } from "@docent/common/file-role";
import { splitWords } from "@docent/retrieval/words";
import type { Slot } from "../../../indexing/file-table.ts";
import { termKey, WEIGHTS } from "../../../indexing/keys.ts";
import { termsOf } from "../../../indexing/terms.ts";
import type { Question } from "../../answers/question.ts";
import { type Remarks, some } from "../../hit.ts";
import type { Session } from "../../session.ts";
import type { FileScores } from "../file-scores.ts";
import { matchTerms } from "../lexical.ts";
import { type Ranking, rankFiles } from "../rank.ts";
import { MAX_TERMS, type SearchTerms, weightedTerms } from "../search-terms.ts";
import { ledBy, readSpots } from "../spots.ts";
import { NEW_FIELD } from "../weights.ts";
import { findModel, type Model } from "./model.ts";
import { typesToExtend } from "./wording.ts";

/** Keys, timestamps and a framework's own fields. They go to other places than a new field does. */
const BOOKKEEPING = /^__|(?:^|_)(?:id|at)$|(?:^|[a-z])(?:Id|ID|At)$/;

/**
 * For "add a field to X": a new field goes wherever X's other fields are spelt out, be that a migration, a generated
 * client or a test. Undefined for any other question.
 */
export async function rankForNewField(question: Question): Promise<(Ranking & Remarks) | undefined> {
  const { session, pathFilter } = question;
  const { view } = session;
  const model = await findModel(typesToExtend(question.text), session);
  if (!model) return undefined;
  const search = fieldTerms(model.fields);
  const lexical = await matchTerms(search, session);
  const nameTerms = splitWords(model.name).flatMap(termsOf);
  const holders = await Promise.all(nameTerms.map((term) => slotsWith(term, session)));

  const scores: FileScores = new Map();
  for (const [file, path] of view.table.paths.entries()) {
    const slot = view.slotOfFile(file);
    const peak = slot && lexical.scores.peaks[slot.index];
    if (!peak || !pathFilter.has(path)) continue;
    const isInPath = nameTerms.every((term) => termsOf(path).includes(term));
    if (!isInPath && !holders.every((slots) => slots.has(slot))) continue;
    const isDefiner = model.definitions.some((definition) => definition.path === path);
    const prior = ["source", "test"].includes(roleOf(path)) ? 1 : session.priorOf(path);
    scores.set(path, peak * prior * (isInPath || isDefiner ? NEW_FIELD.home : 1));
  }
  const best = Math.max(0, ...scores.values());
  for (const path of await constructingFiles(model, session)) {
    const isCounted = pathFilter.has(path) && roleOf(path) === "source";
    if (isCounted) scores.set(path, (scores.get(path) ?? 0) + best * NEW_FIELD.constructs);
  }
  const ranking = await rankFiles(scores, { search, lexical, session });
  const fullest = model.definitions.filter(({ path }) => pathFilter.has(path)).slice(0, 1);
  const fields = some(model.fields.toSorted((a, b) => weightOf(b) - weightOf(a)));
  return {
    ...ledBy(await readSpots(fullest, session), ranking),
    notes: [`These files name ${model.name} and some of its fields: ${fields}.`],
    gaps: search.isCut ? [`Only ${MAX_TERMS} of the fields were searched for. Ask for the others by name.`] : [],
  };
}

/** A call of a constructor may give the fields by their order, and then names none. */
async function constructingFiles({ name, definitions }: Model, { graph, signal }: Session): Promise<Set<string>> {
  const types = await graph.definitions(name.replaceAll(" ", ""), signal);
  const ids = types.filter(({ path }) => definitions.some((one) => one.path === path)).map(({ id }) => id);
  const { edges } = await graph.callersOf(ids, { signal });
  return new Set(edges.filter(({ resolved }) => resolved).map(({ path }) => path));
}

function weightOf(field: string): number {
  return BOOKKEEPING.test(field) ? NEW_FIELD.bookkeeping : 1;
}

function fieldTerms(fields: string[]): SearchTerms {
  const weights = new Map<string, number>();
  for (const field of fields) {
    // An identifier's last term is the whole of it, and is the same for `unit_price` and `unitPrice`.
    const term = termsOf(field).at(-1);
    if (term !== undefined) weights.set(term, weightOf(field));
  }
  return weightedTerms([...weights]);
}

async function slotsWith(term: string, session: Session): Promise<Set<Slot>> {
  const slots = await session.slotsUnder(WEIGHTS.map((_, step) => termKey(term, step)));
  return new Set([...slots.values()].flat());
}
