const [MARK, LOWER, UPPER, DIGIT, SPACE, BREAK, WIDE, END] = [0, 1, 2, 3, 4, 5, 6, 7];
const KINDS = new Uint8Array(128).fill(LOWER, 97, 123).fill(UPPER, 65, 91).fill(DIGIT, 48, 58);
KINDS[9] = KINDS[32] = SPACE;
KINDS[10] = KINDS[13] = BREAK;

function kindAt(text: string, index: number): number {
  if (index < 0 || index >= text.length) return END;
  const code = text.charCodeAt(index);
  return code < 128 ? (KINDS[code] ?? MARK) : WIDE;
}

/** By script: accented Latin, Cyrillic, other alphabets, then halves of emoji and East Asian characters. */
function wideCost(code: number): number {
  if (code < 0x370) return 1;
  if (code >= 0x400 && code < 0x460) return 0.32;
  if (code < 0x1000) return 0.45;
  return code >= 0xd800 && code < 0xe000 ? 1.1 : 0.9;
}

/** A cheap and slightly high estimate of a text's o200k tokens. It cuts the text where that tokenizer does. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let start = 0, end = 1; start < text.length; start = end++) {
    const kind = kindAt(text, start);
    if (kind === WIDE) {
      tokens += wideCost(text.charCodeAt(start));
      continue;
    }
    while (kindAt(text, end) === kind) end++;
    const capitals = kind === UPPER ? end - start : 0;
    if (kind === UPPER) while (kindAt(text, end) === LOWER) end++;
    const length = end - start;
    const before = kindAt(text, start - 1);
    const after = kindAt(text, end);
    if (kind === LOWER || kind === UPPER) tokens += wordCost(length, capitals, before === DIGIT || after === DIGIT);
    else tokens += runCost(kind, length, before, after);
  }
  return Math.ceil(tokens);
}

function wordCost(length: number, capitals: number, touchesDigit: boolean): number {
  // Letters that touch digits are most often part of a hash or a key, which has no words.
  const isKey = touchesDigit || (capitals > 1 && capitals < length);
  if (isKey) return 0.6 + length * 0.45;
  if (capitals > 1) return 0.7 + length * 0.2;
  const costPerLetter = length > 16 ? 0.5 : 0.12;
  return 1 + Math.max(0, length - 6) * costPerLetter;
}

/** The cost of a run of digits, line breaks, spaces or marks, between two other kinds. */
function runCost(kind: number, length: number, before: number, after: number): number {
  if (kind === DIGIT) return Math.ceil(length / 3);
  if (kind === BREAK) return (before === MARK ? 0.3 : 1) + (length >> 4);
  if (kind === SPACE) return (length > 1 ? 1 + (length >> 5) : 0) + (after === DIGIT ? 1 : 0);
  const joinsWord = length === 1 && before !== SPACE && (after === LOWER || after === UPPER);
  return joinsWord ? 0.4 : 1 + Math.max(0, length - 2) * 0.5;
}

/** The start of a text that fits a budget, ending at a line's end, or else a word's, where one is near. */
export function cutToTokens(text: string, budget: number): string {
  // No piece is estimated at more than 32 characters a token, so the rest of a huge text need not be read.
  let tooLong = Math.min(text.length, Math.max(0, Math.ceil(budget) + 1) * 64);
  if (tooLong === text.length && estimateTokens(text) <= budget) return text;
  let fits = 0;
  while (tooLong - fits > 1) {
    const middle = (fits + tooLong) >> 1;
    if (estimateTokens(text.slice(0, middle)) <= budget) fits = middle;
    else tooLong = middle;
  }
  const ends = [text.lastIndexOf("\n", fits), text.lastIndexOf(" ", fits)];
  const end = ends.find((index) => index > fits * 0.7 && estimateTokens(text.slice(0, index)) <= budget) ?? fits;
  return text.slice(0, end).replace(/[\ud800-\udbff]$/, "");
}
