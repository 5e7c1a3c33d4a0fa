import * as z from "zod";
import { embeddingsConfig } from "./embeddings.ts";

export const specSource = z.object({
  url: z.string().min(1).describe("A URL, or a file relative to the project's folder."),
  headers: z.record(z.string(), z.string()).optional().describe("Sent to the spec's own origin, for auth."),
});

/** What the supervisor gives the built-in API daemon. */
export const apiDaemonSettings = z.object({
  port: z.number(),
  /** Every request carries it as a bearer token. */
  token: z.string(),
  /** The folder that relative files resolve against and that a `$ref` may not leave. */
  root: z.string().optional(),
  /** A folder to search for specs, or one file to take if it is a spec. */
  discover: z.string().optional(),
  /** Sources by id, served whatever they hold. */
  specs: z.record(z.string(), specSource).default({}),
  /** More folders and URL prefixes that a `$ref` may reach. */
  allowRefs: z.array(z.string()).default([]),
  embeddings: embeddingsConfig,
});
export type ApiDaemonSettings = z.infer<typeof apiDaemonSettings>;
