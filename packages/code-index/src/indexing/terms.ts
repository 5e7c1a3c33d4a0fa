import { detached, isStopWord, splitWords, stem } from "@docent/retrieval/words";

export const IDENTIFIER = /[\w\u0080-\uffff]+/g;

/** There is one object for each term, so counting a chunk's terms needs no table. */
export interface Term {
  text: string;
  count: number;
}

const MAX_TERM = 40;
const MAX_REMEMBERED = 150_000;
const terms = new Map<string, Term>();
const termsByIdentifier = new Map<string, Term[]>();

/** The stems of an identifier's words and, if it has several, the whole of it. */
function termsIn(identifier: string): Term[] {
  const known = termsByIdentifier.get(identifier);
  if (known) return known;
  const own = detached(identifier);
  const words = splitWords(own);
  const kept = words.filter((word) => word.length <= MAX_TERM && (word.length > 1 || word > "z") && !isStopWord(word));
  const whole = words.length > 1 ? words.join("") : "";
  if (whole.length <= MAX_TERM && /^\w+$/.test(whole)) kept.push(whole);
  const found = kept.map(stem).map((text) => {
    const term = terms.get(text) ?? { text, count: 0 };
    terms.set(text, term);
    return term;
  });
  termsByIdentifier.set(own, found);
  return found;
}

function forgetIfFull(): void {
  if (termsByIdentifier.size < MAX_REMEMBERED) return;
  termsByIdentifier.clear();
  terms.clear();
}

export function termsOf(text: string): string[] {
  forgetIfFull();
  const found: string[] = [];
  for (const identifier of text.match(IDENTIFIER) ?? []) {
    for (const term of termsIn(identifier)) found.push(term.text);
  }
  return found;
}

/** Visits each distinct term once: with its count in `body`, plus the weight of each of the `fields` that has it. */
export function countTerms(
  body: string,
  fields: { text: string; weight: number }[],
  visit: (term: string, count: number, bodyLength: number) => void,
): void {
  forgetIfFull();
  const seen: Term[] = [];
  let length = 0;
  for (const identifier of body.match(IDENTIFIER) ?? []) {
    for (const term of termsIn(identifier)) {
      if (term.count++ === 0) seen.push(term);
      length++;
    }
  }
  for (const { text, weight } of fields) {
    for (const term of new Set(text.match(IDENTIFIER)?.flatMap(termsIn))) {
      if (term.count === 0) seen.push(term);
      term.count += weight;
    }
  }
  for (const term of seen) {
    visit(term.text, term.count, length);
    term.count = 0;
  }
}
