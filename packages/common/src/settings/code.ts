import * as z from "zod";
import { embeddingsConfig } from "./embeddings.ts";
import { languageServerConfig } from "./language-servers.ts";

/** One entry of `repositories` in config.json. */
export const repositoryConfig = z.object({
  name: z.string().min(1).describe("What `Query` calls it."),
  url: z.string().min(1).optional().describe("A git URL to clone."),
  path: z.string().min(1).optional().describe("A local folder, instead of `url`."),
  defaultBranch: z.string().min(1).optional().describe("The branch to track; by default the repository's own."),
  languageServers: z
    .array(z.string().min(1))
    .optional()
    .describe(
      "The language servers that may run in it: `typescript`, `pyright`, `gopls`, `roslyn` or one of your own.",
    ),
});
export type RepositoryConfig = z.infer<typeof repositoryConfig>;

/** The `code` key of config.json. */
export const codeConfig = z.object({
  databaseUrl: z.string().optional().describe("A PostgreSQL URL, to share the index with a team."),
  fetchIntervalSeconds: z.number().min(1).default(300).describe("How often cloned repositories are fetched."),
  languageServers: z
    .record(z.string(), languageServerConfig)
    .default({})
    .describe("Other language servers, and changes to the built-in ones, by name."),
  languageServerWaitSeconds: z
    .number()
    .positive()
    .max(40)
    .default(10)
    .describe("How long a query waits for language servers."),
});

/** What the supervisor gives the code daemon. Each `path` is absolute. */
export const codeDaemonSettings = z.object({
  code: codeConfig,
  repositories: z.array(repositoryConfig),
  embeddings: embeddingsConfig,
});
export type CodeDaemonSettings = z.infer<typeof codeDaemonSettings>;
