import { isStopWord, splitWords, stem } from "@docent/retrieval/words";

const IRREGULAR = new Map(
  Object.entries({
    people: "person",
    children: "child",
    indices: "index",
    statuses: "status",
    aliases: "alias",
    analyses: "analysis",
    sent: "send",
    paid: "pay",
    bought: "buy",
    sold: "sell",
    made: "make",
    built: "build",
    ran: "run",
    written: "write",
    hidden: "hide",
  }),
);

export const termOf = (word: string) => stem(IRREGULAR.get(word) ?? word);

/** The stems of a text's words, in order, without stop words. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const word of splitWords(text)) if (!isStopWord(word)) terms.push(termOf(word));
  return terms;
}
