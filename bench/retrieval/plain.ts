import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { normalize } from "../../packages/retrieval/src/vectors.ts";

const requireLibrary = createRequire(new URL("../../packages/retrieval/", import.meta.url));

/** The baseline: a float32 model held whole in memory, and `@huggingface/tokenizers` as it comes. */
export function openPlainModel(folder: string) {
  const { Tokenizer } = requireLibrary("@huggingface/tokenizers");
  const tokenizer = new Tokenizer(JSON.parse(readFileSync(join(folder, "tokenizer.json"), "utf8")), {});
  const file = readFileSync(join(folder, "model.safetensors"));
  const start = 8 + Number(file.readBigUInt64LE());
  const { shape, data_offsets } = JSON.parse(file.toString("utf8", 8, start)).embeddings;
  const matrix = new Float32Array(file.buffer, start + data_offsets[0], shape[0] * shape[1]);
  const embedOne = (text: string) => {
    const sum = new Float32Array(shape[1]);
    for (const id of tokenizer.encode(text.slice(0, 3072), { add_special_tokens: false }).ids.slice(0, 512)) {
      for (let i = 0; i < sum.length; i++) sum[i] += matrix[id * sum.length + i];
    }
    return normalize(sum);
  };
  return { embed: async (texts: string[]) => texts.map(embedOne) };
}
