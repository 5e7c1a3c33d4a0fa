import * as z from "zod";
import { embeddingsConfig } from "./embeddings.ts";

/** One entry of `repositories` in config.json. */
export const repositoryConfig = z.object({
  name: z.string().min(1).describe("What `Query` calls it."),
  url: z.string().min(1).optional().describe("A git URL to clone."),
  path: z.string().min(1).optional().describe("A local folder, instead of `url`."),
  defaultBranch: z.string().min(1).optional().describe("The branch to track; by default the repository's own."),
});
export type RepositoryConfig = z.infer<typeof repositoryConfig>;

/** The `code` key of config.json. */
export const codeConfig = z.object({
  databaseUrl: z.string().optional().describe("A PostgreSQL URL, to share the index with a team."),
  fetchIntervalSeconds: z.number().min(1).default(300).describe("How often cloned repositories are fetched."),
});

/** What the supervisor gives the code daemon. Each `path` is absolute. */
export const codeDaemonSettings = z.object({
  code: codeConfig,
  repositories: z.array(repositoryConfig),
  embeddings: embeddingsConfig,
});
export type CodeDaemonSettings = z.infer<typeof codeDaemonSettings>;
