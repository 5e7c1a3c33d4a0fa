import type { Question } from "../question.ts";
import type { Finding } from "./finding.ts";
import { findMentions } from "./mentions.ts";
import type { Row } from "./rows.ts";
import { noSuchSymbol, placesOf } from "./sentences.ts";

export async function findDefinition(name: string, question: Question): Promise<Finding> {
  const { session, pathFilter } = question;
  const all = await session.graph.definitions(name, session.signal);
  const { gaps } = await findMentions("definition", name, all, [], question);
  if (all.length === 0) return { name, rows: [], notes: [await noSuchSymbol(name, question)], gaps, isUnknown: true };

  const rows = all
    .filter(({ path }) => pathFilter.has(path))
    .map((definition): Row => ({ key: definition.id, type: "definition", definition }));
  const elsewhere = `No definition of ${name} was found in ${pathFilter.text}. Outside it: ${placesOf(all)}.`;
  return { name, rows, notes: rows.length === 0 ? [elsewhere] : [], gaps };
}
