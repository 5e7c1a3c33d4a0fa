import * as z from "zod";

/** The `embeddings` key of config.json. */
export const embeddingsConfig = z.object({
  provider: z.enum(["static", "tei", "openai", "none"]).default("static").describe("What computes vectors."),
  model: z.string().optional().describe("A Hugging Face name or a folder; for `openai`, the model that it serves."),
  url: z.string().optional().describe("Where the `tei` or `openai` service listens."),
  apiKey: z.string().optional().describe("Sent to the service as a bearer token."),
});
export type EmbeddingsConfig = z.infer<typeof embeddingsConfig>;
