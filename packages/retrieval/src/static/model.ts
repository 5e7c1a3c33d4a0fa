import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { systemCode } from "@docent/common/errors";
import { tryParseJson } from "@docent/common/json";
import { decodeText } from "@docent/common/text";
import type { Embedder } from "../embedder/context.ts";
import { normalize } from "../vectors.ts";
import { LAYOUTS, modelConfig, NOT_STATIC } from "./layout.ts";
import { Rows, type Tensors } from "./rows.ts";
import { TensorFile } from "./safetensors.ts";
import type { StaticTokenizer } from "./tokenizer.ts";

/** How long embedding may keep the process from answering anything else. */
const SLICE_MS = 10;
const SAMPLES = 64;

/** A model2vec model in a folder. Opening it reads little; the tokenizer loads with the first text. */
export class StaticModel implements Embedder {
  readonly id: string;
  readonly dimensions: number;
  readonly #file: TensorFile;
  readonly #tensors: Tensors;
  readonly #tokens: number;
  readonly #maxTokens: number | null;
  readonly #tokenizerFile: string;
  readonly #fingerprint: () => string;
  #loaded: Promise<{ tokenizer: StaticTokenizer; rows: Rows }> | undefined;

  constructor(folder: string) {
    if (!existsSync(folder)) throw new Error("there is no such folder");
    const layout = LAYOUTS.find((files) => Object.values(files).every((file) => existsSync(join(folder, file))));
    if (!layout) throw new Error("a model's folder must hold config.json, tokenizer.json and model.safetensors");
    const { data: config } = modelConfig.safeParse(tryParseJson(decodeText(readFileSync(join(folder, layout.config)))));
    if (!config) throw new Error(`its ${layout.config} is damaged`);
    this.#maxTokens = config.max_length;
    this.#tokenizerFile = join(folder, layout.tokenizer);
    this.#file = new TensorFile(join(folder, layout.tensors));
    try {
      const embeddings = this.#file.tensor("embeddings") ?? this.#file.tensor("embedding.weight");
      const [rows, dimensions] = embeddings?.shape ?? [];
      if (!embeddings || !rows || !dimensions) throw new Error(NOT_STATIC);
      this.#tensors = { embeddings, weights: this.#file.tensor("weights"), mapping: this.#file.tensor("mapping") };
      this.#tokens = this.#tensors.mapping?.shape[0] ?? rows;
      this.dimensions = dimensions;
      this.#fingerprint = () => fingerprint(this.#file, this.#tokenizerFile, this.#maxTokens);
      this.id = `static:${this.#fingerprint()}`;
    } catch (error) {
      this.#file.close();
      throw error;
    }
  }

  async embed(texts: readonly string[], signal?: AbortSignal): Promise<Float32Array[]> {
    signal?.throwIfAborted();
    this.#loaded ??= this.#load();
    const { tokenizer, rows } = await this.#loaded;
    const vectors: Float32Array[] = [];
    let pauseAt = performance.now() + SLICE_MS;
    for (const text of texts) {
      // The sum points where model2vec's mean does.
      vectors.push(normalize(rows.sum(tokenizer.encode(text))));
      if (performance.now() < pauseAt) continue;
      await setImmediate();
      signal?.throwIfAborted();
      pauseAt = performance.now() + SLICE_MS;
    }
    if (this.#file.hasChanged()) throw new Error("its files have changed");
    return vectors;
  }

  close(): void {
    this.#file.close();
  }

  async #load() {
    const { parseTokenizer } = await import("./tokenizer.ts");
    if (this.id !== `static:${this.#fingerprint()}`) throw new Error("its files have changed");
    const tokenizer = await parseTokenizer(decodeText(readFileSync(this.#tokenizerFile)), this.#maxTokens);
    if (tokenizer.vocabularySize !== this.#tokens) {
      throw new Error(`its tokenizer has ${tokenizer.vocabularySize} tokens, but its weights are for ${this.#tokens}`);
    }
    return { tokenizer, rows: new Rows(this.#tensors, this.#tokens, this.dimensions) };
  }
}

/** What is wrong with the model in a folder, if anything. Rejects where the system fails, and the model may be sound. */
export async function faultIn(folder: string): Promise<Error | undefined> {
  let model: StaticModel | undefined;
  try {
    model = new StaticModel(folder);
    await model.embed(["test"]);
    return undefined;
  } catch (error) {
    if (error instanceof Error && !systemCode(error)) return error;
    throw error;
  } finally {
    model?.close();
  }
}

/** Tells models apart by content, wherever they lie. Training changes every row, so samples of the weights do. */
function fingerprint(file: TensorFile, tokenizerFile: string, maxTokens: number | null): string {
  const hash = createHash("sha256").update(`${file.bytes} ${maxTokens}`).update(readFileSync(tokenizerFile));
  const sample = Buffer.alloc(Math.min(1024, file.bytes));
  for (let index = 0; index <= SAMPLES; index++) {
    hash.update(file.read(sample, Math.floor(((file.bytes - sample.length) * index) / SAMPLES)));
  }
  return hash.digest("hex").slice(0, 16);
}
