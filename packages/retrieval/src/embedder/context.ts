import type { Paths } from "@docent/common/paths";
import type { EmbeddingsConfig } from "@docent/common/settings/embeddings";
import type { EmbeddingsStatus } from "@docent/common/settings/embeddings-status";
import type { Timings } from "./timings.ts";

export interface Embedder {
  /** Names the model. Vectors of different ids must never be compared, so store it beside them. */
  id: string;
  dimensions: number;
  /** One unit vector for each text; all zeros for a text with nothing to embed. Rejects during an outage. */
  embed(texts: readonly string[], signal?: AbortSignal): Promise<Float32Array[]>;
}

export interface StatusUpdate extends Omit<EmbeddingsStatus, "provider" | "model"> {
  embedder?: Embedder;
  /** Set where another process does the work, and so writes the shared status. */
  relayed?: boolean;
}

/** What a provider is given. It runs until the signal aborts, and reports each change of state. */
export interface ProviderContext {
  config: EmbeddingsConfig;
  paths: Paths;
  env: NodeJS.ProcessEnv;
  timings: Timings;
  signal: AbortSignal;
  report(update: StatusUpdate): void;
}
