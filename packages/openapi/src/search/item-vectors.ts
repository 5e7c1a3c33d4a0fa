import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@docent/common/errors";
import type { Embedder, Embeddings } from "@docent/retrieval/embeddings";
import { embedEach, embedQuery } from "@docent/retrieval/pipeline";
import { dot } from "@docent/retrieval/vectors";
import { splitWords } from "@docent/retrieval/words";
import { shapeOf } from "../model/shape.ts";
import type { Item } from "../model/types.ts";
import { shorten } from "../render/prose.ts";
import { type CloseTerm, closestTerms, wordsToEmbed } from "./close-words.ts";
import { nounsOf, titleOf } from "./passages.ts";
import type { Similarity } from "./ranker.ts";

/** The request that started the daemon comes within this time, and should not queue behind the model. */
const HEAD_START_MS = 50;
const RETRY_MS = 15_000;
/** A query's words are embedded in one call, which may take as long as the one for the query. */
const MAX_QUERY_WORDS = 32;
const WORDS_MS = 2000;

/** The vectors of a project's items and of their words, made in the background. Until all are there, search is lexical. */
export class ItemVectors {
  #embeddings: Embeddings | undefined;
  #items: Item[] = [];
  #job = new AbortController();
  /** By text, so that an edit costs only the items that it changed. */
  #known = { model: "", vectors: new Map<string, Float32Array>() };
  #ready: { embedder: Embedder; vectors: Map<Item, Float32Array>; vocabulary: Map<string, Float32Array> } | undefined;

  constructor(
    private readonly open: () => Embeddings,
    private readonly closed: AbortSignal,
    private readonly log: (text: string) => void,
  ) {
    closed.addEventListener("abort", () => this.#job.abort());
  }

  get isReady(): boolean {
    return this.#ready !== undefined;
  }

  follow(items: Item[]): void {
    this.#items = items;
    this.#restart(HEAD_START_MS);
  }

  async similarityTo(query: string, signal?: AbortSignal): Promise<Similarity | undefined> {
    if (!this.#ready || query.trim() === "") return undefined;
    const { embedder, vectors, vocabulary } = this.#ready;
    const text = splitWords(query.slice(0, 1000)).join(" ");
    const words = wordsToEmbed(text).slice(0, MAX_QUERY_WORDS);
    const [asked, wordVectors] = await Promise.all([
      embedQuery(embedder, text, signal),
      embedWords(embedder, words, signal),
    ]);
    if (!asked) return undefined;
    const close = new Map<string, CloseTerm[]>();
    for (const [at, word] of words.entries()) {
      const vector = wordVectors[at];
      if (vector) close.set(word, closestTerms(word, vector, vocabulary));
    }
    return {
      cosineTo(item) {
        const vector = vectors.get(item);
        return vector ? dot(asked, vector) : 0;
      },
      closeTo: (word) => close.get(word) ?? [],
    };
  }

  #restart(delay: number): void {
    this.#job.abort();
    this.#job = new AbortController();
    this.#ready = undefined;
    const { signal } = this.#job;
    if (this.closed.aborted || this.#items.length === 0) return;
    this.#embedAll(delay, signal).catch((error) => {
      if (signal.aborted) return;
      this.log(`Search stays lexical for now: ${messageOf(error)}`);
      this.#restart(RETRY_MS);
    });
  }

  async #embedAll(delay: number, signal: AbortSignal): Promise<void> {
    await sleep(delay, undefined, { signal });
    if (!this.#embeddings) {
      this.#embeddings = this.open();
      const stopListening = this.#embeddings.onChange(() => this.#restart(0));
      this.closed.addEventListener("abort", stopListening);
    }
    const embedder = this.#embeddings.current();
    if (!embedder) return;
    if (this.#known.model !== embedder.id) this.#known = { model: embedder.id, vectors: new Map() };
    const known = this.#known.vectors;
    const texts = new Map(this.#items.map((item) => [item, textOf(item)]));
    const words = new Set(this.#items.flatMap(wordsOf));
    const used = new Set([...texts.values(), ...words]);
    const missing = [...used].filter((text) => !known.has(text));
    for await (const [text, vector] of embedEach(embedder, missing, String, signal)) known.set(text, vector);
    for (const text of known.keys()) if (!used.has(text)) known.delete(text);
    const vectors = new Map<Item, Float32Array>();
    for (const [item, text] of texts) {
      const vector = known.get(text);
      if (vector) vectors.set(item, vector);
    }
    const vocabulary = new Map([...known].filter(([text]) => words.has(text)));
    this.#ready = { embedder, vectors, vocabulary };
  }
}

/** Gives no vectors if the embedder fails or is slow. `embedQuery`, which runs beside it, reports that. */
async function embedWords(embedder: Embedder, words: string[], signal?: AbortSignal): Promise<Float32Array[]> {
  if (words.length === 0) return [];
  const timeout = AbortSignal.timeout(WORDS_MS);
  return embedder.embed(words, signal ? AbortSignal.any([signal, timeout]) : timeout).catch(() => []);
}

/** The words by which an operation is known, which a query's words may be close to. */
function wordsOf(item: Item): string[] {
  return item.type === "rest" ? wordsToEmbed(`${titleOf(item) || item.name} ${item.path}`) : [];
}

function textOf(item: Item): string {
  const parts =
    item.type === "rest"
      ? [item.summary || item.name, ...nounsOf(item.path), shorten(item.description, 120).text]
      : [item.name, shorten(shapeOf(item.spec, item.node).description, 120).text];
  return splitWords(parts.join(" ").slice(0, 500)).join(" ") || item.type;
}
