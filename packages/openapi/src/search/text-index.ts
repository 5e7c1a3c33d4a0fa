import { isStopWord, splitWords } from "@docent/retrieval/words";
import { termOf } from "./terms.ts";

/** A piece of an item's text. Past `usualLength` words, each counts for less. */
export interface Passage {
  text: string;
  weight: number;
  usualLength: number;
}

export interface Postings {
  documents: number[];
  /** From 0 to 1: how much the term says of each document. */
  impacts: number[];
}

const SATURATION = 1.5;

/** An inverted index with BM25F weights. */
export class TextIndex {
  readonly size: number;
  /** Every word as it was written, with its term's postings. */
  readonly words = new Map<string, Postings>();
  readonly #terms = new Map<string, Postings>();

  constructor(size: number, passagesOf: (document: number) => Passage[]) {
    this.size = size;
    for (let document = 0; document < size; document++) {
      for (const { text, weight, usualLength } of passagesOf(document)) {
        const words = splitWords(text);
        const share = weight / (0.5 + 0.5 * Math.max(1, words.length / usualLength));
        for (const word of words) this.#add(word, document, share);
      }
    }
    for (const postings of this.#terms.values()) {
      postings.impacts = postings.impacts.map((count) => count / (count + SATURATION));
      postings.documents = postings.documents.slice();
    }
  }

  postings(term: string): Postings | undefined {
    return this.#terms.get(term);
  }

  rarity(term: string): number {
    const count = this.#terms.get(term)?.documents.length ?? 0;
    return Math.log(1 + (this.size + 1) / (count + 0.5));
  }

  #add(word: string, document: number, share: number): void {
    let postings = this.words.get(word);
    if (!postings) {
      if (isStopWord(word)) return;
      const term = termOf(word);
      postings = this.#terms.get(term) ?? { documents: [], impacts: [] };
      this.#terms.set(term, postings);
      this.words.set(word, postings);
    }
    const last = postings.documents.length - 1;
    if (last >= 0 && postings.documents[last] === document) {
      postings.impacts[last] = (postings.impacts[last] ?? 0) + share;
    } else {
      postings.documents.push(document);
      postings.impacts.push(share);
    }
  }
}
