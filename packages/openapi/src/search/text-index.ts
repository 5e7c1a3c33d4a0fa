import { isStopWord, splitWords } from "@docent/retrieval/words";
import { append } from "../model/maps.ts";
import { termOf } from "../model/terms.ts";
import { WEIGHTS } from "./weights.ts";

/** Adds text to the current document. Past `usualLength` words, each counts for less. */
export type AddText = (text: string, part: { weight: number; usualLength: number }) => void;

export interface Postings {
  documents: Int32Array;
  /** From 0 to 1: how much the term says of each document. */
  impacts: Float32Array;
}

const NONE: Postings = { documents: new Int32Array(0), impacts: new Float32Array(0) };
const STOP_WORD = -1;
/** Typographic marks and emoji hold no words, and would send their neighbours down the slow Unicode path. */
const SYMBOLS = /[\u00a0\u2010-\u2bff]|\ufe0f|[\ud83c-\ud83e][\udc00-\udfff]/g;

/** An inverted index with BM25F weights, in a few flat arrays. */
export class TextIndex {
  /** Term numbers, by word as it was written and by term. */
  readonly #words = new Map<string, number>();
  readonly #terms = new Map<string, number>();
  readonly #starts: Int32Array;
  readonly #rarities: Float32Array;
  readonly #all: Postings;
  #compounds: Map<string, string[]> | undefined;

  constructor(size: number, fill: (document: number, add: AddText) => void) {
    const terms: number[] = [];
    const documents: number[] = [];
    const counts: number[] = [];
    /** Where each term last stood in those three. */
    const places: number[] = [];
    // Specs repeat themselves: the same parameters, fields and sentences stand in many operations.
    const seen = new Map<string, number[]>();
    let document = 0;
    let documentStart = 0;
    const add: AddText = (text, { weight, usualLength }) => {
      let numbers = seen.get(text);
      if (!numbers) {
        numbers = this.#numbersOf(text);
        seen.set(text, numbers);
      }
      const excess = Math.max(0, numbers.length / usualLength - 1);
      const share = weight / (1 + WEIGHTS.match.lengthPenalty * excess);
      for (let at = 0; at < numbers.length; at++) {
        const term = numbers[at] ?? STOP_WORD;
        if (term === STOP_WORD) continue;
        while (places.length <= term) places.push(-1);
        const place = places[term] ?? -1;
        if (place >= documentStart) counts[place] = (counts[place] ?? 0) + share;
        else {
          places[term] = terms.push(term) - 1;
          documents.push(document);
          counts.push(share);
        }
      }
    };
    for (; document < size; document++) {
      documentStart = terms.length;
      fill(document, add);
    }

    const starts = new Int32Array(this.#terms.size + 1);
    for (const term of terms) starts[term + 1] = (starts[term + 1] ?? 0) + 1;
    for (let term = 1; term < starts.length; term++) starts[term] = (starts[term] ?? 0) + (starts[term - 1] ?? 0);
    this.#starts = starts;
    // The last is for a term that no document holds.
    this.#rarities = Float32Array.from(starts, (start, term) =>
      Math.log(1 + (size + 1) / ((starts[term + 1] ?? start) - start + 0.5)),
    );
    this.#all = groupByTerm(starts.slice(), terms, documents, counts);
  }

  /** Every word as it was written. */
  words(): Iterable<string> {
    return this.#words.keys();
  }

  /** How many documents hold the term. */
  count(term: string): number {
    const number = this.#terms.get(term);
    return number === undefined ? 0 : (this.#starts[number + 1] ?? 0) - (this.#starts[number] ?? 0);
  }

  postings(term: string): Postings {
    const number = this.#terms.get(term);
    if (number === undefined) return NONE;
    const start = this.#starts[number];
    const end = this.#starts[number + 1];
    return { documents: this.#all.documents.subarray(start, end), impacts: this.#all.impacts.subarray(start, end) };
  }

  /** The terms of words that join this one to another, such as `changelog` for `log`. */
  compoundsWith(term: string): string[] {
    this.#compounds ??= this.#findCompounds();
    return this.#compounds.get(term) ?? [];
  }

  rarity(term: string): number {
    return this.#rarities[this.#terms.get(term) ?? this.#terms.size] ?? 0;
  }

  #findCompounds(): Map<string, string[]> {
    const compounds = new Map<string, string[]>();
    for (const word of this.#words.keys()) {
      for (let end = 4; end <= Math.min(word.length - 3, 12); end++) {
        const head = word.slice(0, end);
        const tail = word.slice(end);
        if (!this.#words.has(head) || !this.#words.has(tail) || termOf(head) === termOf(word)) continue;
        for (const part of [head, tail]) append(compounds, termOf(part), termOf(word));
      }
    }
    return compounds;
  }

  #numbersOf(text: string): number[] {
    return splitWords(text.replace(SYMBOLS, " ")).map((word) => this.#words.get(word) ?? this.#learn(word));
  }

  #learn(word: string): number {
    if (isStopWord(word)) return STOP_WORD;
    const term = termOf(word);
    const number = this.#terms.get(term) ?? this.#terms.size;
    this.#terms.set(term, number);
    this.#words.set(word, number);
    return number;
  }
}

function groupByTerm(next: Int32Array, terms: number[], documents: number[], counts: number[]): Postings {
  const all = { documents: new Int32Array(terms.length), impacts: new Float32Array(terms.length) };
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at] ?? 0;
    const count = counts[at] ?? 0;
    const place = next[term] ?? 0;
    next[term] = place + 1;
    all.documents[place] = documents[at] ?? 0;
    all.impacts[place] = count / (count + WEIGHTS.match.saturation);
  }
  return all;
}
