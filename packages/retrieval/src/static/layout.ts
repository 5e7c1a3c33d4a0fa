import * as z from "zod";

/** Where a model's files lie: as model2vec saves them, and the two ways of sentence-transformers. */
export const LAYOUTS = [
  { config: "config.json", folder: "" },
  { config: "config_sentence_transformers.json", folder: "" },
  { config: "config_sentence_transformers.json", folder: "0_StaticEmbedding/" },
].map(({ config, folder }) => ({
  config,
  tokenizer: `${folder}tokenizer.json`,
  tensors: `${folder}model.safetensors`,
}));

export const modelConfig = z.object({
  model_type: z.string().optional(),
  num_hidden_layers: z.number().optional(),
  max_length: z.number().int().positive().nullable().default(512),
});

export const NOT_STATIC =
  'it is not a static (model2vec) model. Name one, such as minishlab/potion-base-8M, or serve this one with the provider "tei" or "openai"';
