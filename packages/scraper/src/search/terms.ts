import { isStopWord, splitWords, stem } from "@docent/retrieval/words";

const MAX_QUERY_TERMS = 40;
const NAME = /[A-Za-z][A-Za-z\d]*(?:(?:_+|-|\.|::)[A-Za-z\d]+)+|[A-Za-z\d]*(?:[a-z][A-Z]|[A-Z]{2}[a-z])[A-Za-z\d]*/g;

/** Each compound name whole too, so that `useEffect` outranks "use this effect", and `sqlite` finds "SQLite". */
function wholeNames(text: string): string[] {
  const names: string[] = [];
  for (const [token] of text.matchAll(/[\w.:-]{4,80}/g)) {
    if (!/\w[A-Z_.:-]\w|::/.test(token)) continue;
    for (const [name] of token.matchAll(NAME)) {
      const parts = name.split(/\.|::/);
      const wholes = [name, ...(parts.length > 1 ? parts.filter((part) => /.[A-Z_-]/.test(part)) : [])];
      for (const whole of wholes) names.push(stem(whole.replace(/[^A-Za-z\d]/g, "").toLowerCase()));
    }
  }
  return names;
}

export const termsOf = (text: string) => splitWords(text).map(stem).concat(wholeNames(text));

export function queryTerms(query: string): string[] {
  const words = splitWords(query);
  const telling = words.filter((word) => !isStopWord(word));
  const terms = [...(telling.length > 0 ? telling : words).map(stem), ...wholeNames(query)];
  return [...new Set(terms)].slice(0, MAX_QUERY_TERMS);
}
