import { stem as porter2 } from "porter2";

const [OTHER, LOWER, UPPER, DIGIT, WIDE] = [0, 1, 2, 3, 4];
const KINDS = new Uint8Array(128).fill(LOWER, 97, 123).fill(UPPER, 65, 91).fill(DIGIT, 48, 58);
const LETTER_S = 115;

function kindAt(text: string, index: number): number {
  if (index >= text.length) return OTHER;
  const code = text.charCodeAt(index);
  return code < 128 ? (KINDS[code] ?? OTHER) : WIDE;
}

/**
 * The lower-case words of prose or code: `getHTTPUrls_v2` gives get, http, urls, v, 2. Latin accents are dropped.
 * Scripts that are written without spaces give overlapping pairs of characters.
 */
export function splitWords(text: string): string[] {
  const words: string[] = [];
  let index = 0;
  while (index < text.length) {
    if (kindAt(text, index) === OTHER) {
      index++;
      continue;
    }
    const start = index;
    let kinds = 0;
    for (let kind = kindAt(text, index); kind !== OTHER; kind = kindAt(text, ++index)) kinds |= 1 << kind;
    if (kinds === 1 << LOWER || kinds === 1 << DIGIT) words.push(text.slice(start, index));
    else if (kinds & (1 << WIDE)) splitUnicode(text.slice(start, index), words);
    else splitAscii(text, start, index, words);
  }
  return words;
}

function splitAscii(text: string, from: number, to: number, words: string[]): void {
  for (let start = from, end = from + 1; start < to; start = end++) {
    const first = kindAt(text, start);
    const rest = first === UPPER && kindAt(text, end) === LOWER ? LOWER : first;
    while (kindAt(text, end) === rest) end++;
    if (rest === UPPER && kindAt(text, end) === LOWER) {
      // The last capital starts the next word (HTTPServer), unless a plural follows it (URLs).
      end += text.charCodeAt(end) === LETTER_S && kindAt(text, end + 1) !== LOWER ? 1 : -1;
    }
    const word = text.slice(start, end);
    words.push(first === UPPER ? word.toLowerCase() : word);
  }
}

const UNSPACED = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"]
  .map((script) => `\\p{sc=${script}}`)
  .join("");
const UNICODE_WORD = new RegExp(
  [
    `((?:(?=[\\p{L}\\p{M}])[${UNSPACED}ー])+)`,
    "\\p{Lu}{2,}s(?!\\p{Ll})",
    "\\p{Lu}?\\p{Ll}[\\p{Ll}\\p{M}]*",
    "(?:\\p{Lu}(?!\\p{Ll})\\p{M}*)+",
    "\\p{N}+",
    `(?:(?![${UNSPACED}])[\\p{Lo}\\p{Lm}\\p{Lt}]\\p{M}*)+`,
  ].join("|"),
  "gu",
);

function splitUnicode(run: string, words: string[]): void {
  // Decomposed, a sign such as ™ would become letters of its neighbour.
  const plain = run
    .replace(/\p{So}/gu, " ")
    .normalize("NFKD")
    .replace(/([A-Za-z])\p{M}+|\u00ad/gu, "$1")
    .normalize("NFC");
  for (const [word, unspaced] of plain.matchAll(UNICODE_WORD)) {
    if (unspaced === undefined) {
      words.push(word.toLowerCase());
      continue;
    }
    const characters = [...unspaced];
    if (characters.length === 1) words.push(unspaced);
    for (let index = 1; index < characters.length; index++) words.push(`${characters[index - 1]}${characters[index]}`);
  }
}

const MAX_CACHED_STEMS = 50_000;
const MAX_STEMMED_LENGTH = 32;
const stems = new Map<string, string>();

/** The English (Porter2) stem of a lower-case word. Words of other alphabets, and numbers, stay as they are. */
export function stem(word: string): string {
  if (word.length < 3 || word.length > MAX_STEMMED_LENGTH) return word;
  const known = stems.get(word);
  if (known !== undefined) return known;
  if (!/^[a-z]+$/.test(word)) return word;
  if (stems.size >= MAX_CACHED_STEMS) stems.clear();
  const own = detached(word);
  // Porter2 takes these two for singulars, and programmers write them all the time.
  const result = own === "apis" || own === "uris" ? own.slice(0, -1) : porter2(own);
  stems.set(own, result);
  return result;
}

/** A copy to keep. In V8 a slice of 13 characters or more holds the whole text that it was cut from in memory. */
export function detached(slice: string): string {
  return slice.length < 13 ? slice : ` ${slice}`.slice(1);
}

// Words that tell endpoints or symbols apart (all, not, me, from, up, out) are left out on purpose.
const STOP_WORDS = new Set(
  `a an and are as at be been being but by can could did do does for had has have how i if in into is it its of on or
  please s shall should so such t than that the their them then there these they this those to was we were what when
  where which while who whom whose why will with would you your`.split(/\s+/),
);

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}
