import * as z from "zod";

/** The request with which the code daemon has the supervisor ask a language server. */
export const LANGUAGE_SERVER_METHOD = "docent/languageServer";

/** The id of a server's unit, by which commands know it. */
export const languageServerId = (server: string, repository: string): string => `lsp:${server}:${repository}`;

/** Paths are relative to the repository. Lines count from 1, and columns from 0 in UTF-16 units. */
const position = z.object({ path: z.string(), line: z.number(), column: z.number() });
export type Position = z.infer<typeof position>;

const change = z.object({ path: z.string(), type: z.enum(["created", "changed", "deleted"]) });
export type FileChange = z.infer<typeof change>;

export const languageServerQuestion = z.object({
  repository: z.string(),
  server: z.string(),
  /** What changed since the last question. Without it that is not known, and a running server is started anew. */
  changes: z.array(change).optional(),
  /** The text of each file that is asked about. */
  documents: z.record(z.string(), z.string()),
  ask: z.enum(["definition", "references", "implementation"]),
  positions: z.array(position),
  waitMs: z.number(),
});
export type LanguageServerQuestion = z.infer<typeof languageServerQuestion>;

export const languageServerAnswer = z.object({
  /** For each position, the places that the server gave. The path of one outside the repository is absolute. */
  places: z.array(z.array(position)).default([]),
  /** Why there is no answer. */
  failure: z.string().optional(),
});
export type LanguageServerAnswer = z.infer<typeof languageServerAnswer>;

export type AskLanguageServer = (
  question: LanguageServerQuestion,
  signal: AbortSignal,
) => Promise<LanguageServerAnswer>;
