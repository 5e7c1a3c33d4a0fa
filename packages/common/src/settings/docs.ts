import { z } from "zod";
import { embeddingsConfig } from "./embeddings.ts";

/** The `docs` key of config.json. */
export const docsConfig = z.object({
  maxPages: z.int().min(1).default(200).describe("Pages per scrape, unless the call says otherwise."),
});

/** What the supervisor gives the scraper daemon. */
export const docsDaemonSettings = z.object({ docs: docsConfig, embeddings: embeddingsConfig });
export type DocsDaemonSettings = z.infer<typeof docsDaemonSettings>;
