import * as z from "zod";
import { embeddingsConfig } from "./embeddings.ts";

export const specSource = z.object({
  url: z.string().min(1).describe("A URL, or a file relative to the project's folder."),
  headers: z.record(z.string(), z.string()).optional().describe("Sent to the spec's own origin, for auth."),
});

/** What the OpenAPI daemon is started with, which holds for all of its projects. */
export const apiDaemonSettings = z.object({ embeddings: embeddingsConfig });

/** Where one project's specs are. */
const projectSpecs = z.object({
  /** The folder that relative files resolve against and that a `$ref` may not leave. */
  root: z.string().optional(),
  /** A folder to search for specs, or one file to take if it is a spec. */
  discover: z.string().optional(),
  /** A file that holds the routes read from the project's code, whenever there are any. */
  routesFile: z.string().optional(),
  /** Sources by id, served whatever they hold. */
  specs: z.record(z.string(), specSource).default({}),
  /** More folders and URL prefixes that a `$ref` may reach. */
  allowRefs: z.array(z.string()).default([]),
});

/** A line on the daemon's input. The token names an open project, and each request to it carries that token. */
export const apiDaemonCommand = z.discriminatedUnion("type", [
  z.object({ type: z.literal("open"), token: z.string(), project: projectSpecs }),
  z.object({ type: z.enum(["proceed", "close"]), token: z.string() }),
]);

/** A line on the daemon's output. A project that reports itself `large` loads nothing more until told to `proceed`. */
export const apiDaemonReport = z.discriminatedUnion("type", [
  z.object({ type: z.literal("listening"), token: z.string(), port: z.number() }),
  z.object({ type: z.literal("large"), token: z.string() }),
  z.object({ type: z.enum(["log", "failed"]), token: z.string(), text: z.string() }),
]);

export type ProjectSpecs = z.infer<typeof projectSpecs>;
export type ApiDaemonCommand = z.infer<typeof apiDaemonCommand>;
export type ApiDaemonReport = z.infer<typeof apiDaemonReport>;
