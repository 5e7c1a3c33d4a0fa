import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@docent/common/errors";
import type { Embedder, Embeddings } from "@docent/retrieval/embeddings";
import { embedEach, embedQuery } from "@docent/retrieval/pipeline";
import { dot } from "@docent/retrieval/vectors";
import { splitWords } from "@docent/retrieval/words";
import { shapeOf } from "../model/shape.ts";
import type { Item } from "../model/types.ts";
import { shorten } from "../render/prose.ts";
import { nounsOf } from "./passages.ts";
import type { Similarity } from "./ranker.ts";

/** The request that started the daemon comes within this time, and should not queue behind the model. */
const HEAD_START_MS = 50;
const RETRY_MS = 15_000;

/** The vectors of a project's items, made in the background. Until all are there, search is lexical. */
export class ItemVectors {
  #embeddings: Embeddings | undefined;
  #items: Item[] = [];
  #job = new AbortController();
  /** By text, so that an edit costs only the items that it changed. */
  #known = { model: "", vectors: new Map<string, Float32Array>() };
  #ready: { embedder: Embedder; vectors: Map<Item, Float32Array> } | undefined;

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
    const { embedder, vectors } = this.#ready;
    const text = splitWords(query.slice(0, 1000)).join(" ");
    const asked = await embedQuery(embedder, text, signal);
    if (!asked) return undefined;
    return (item) => {
      const vector = vectors.get(item);
      return vector ? dot(asked, vector) : 0;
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
    const used = new Set(texts.values());
    const missing = [...used].filter((text) => !known.has(text));
    for await (const [text, vector] of embedEach(embedder, missing, String, signal)) known.set(text, vector);
    for (const text of known.keys()) if (!used.has(text)) known.delete(text);
    const vectors = new Map<Item, Float32Array>();
    for (const [item, text] of texts) {
      const vector = known.get(text);
      if (vector) vectors.set(item, vector);
    }
    this.#ready = { embedder, vectors };
  }
}

function textOf(item: Item): string {
  const parts =
    item.type === "rest"
      ? [item.summary || item.name, ...nounsOf(item.path), shorten(item.description, 120).text]
      : [item.name, shorten(shapeOf(item.spec, item.node).description, 120).text];
  return splitWords(parts.join(" ").slice(0, 500)).join(" ") || item.type;
}
