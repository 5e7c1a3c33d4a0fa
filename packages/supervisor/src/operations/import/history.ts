import { createHash } from "node:crypto";
import { join } from "node:path";
import { StateFile } from "@docent/common/state-file";
import * as z from "zod";
import { paths } from "../supervisor-client.ts";

const move = z.object({
  client: z.string(),
  name: z.string(),
  project: z.string().optional(),
  as: z.string(),
  original: z.unknown(),
  /** The entry's text, with its comments. Version 1 lacks this and the fields after `added`. */
  source: z.string().optional(),
  /** An import made Docent's entry, and not the user. */
  added: z.boolean(),
  /** The rules that it put in `visibleTo`. */
  rules: z.array(z.looseObject({ client: z.string().optional(), project: z.string().optional() })).default([]),
  inRepository: z.boolean().default(false),
  /** Its name was put on its project's list of servers that are switched off. */
  switchedOff: z.boolean().default(false),
});

const schema = z.object({
  moves: z.array(move),
  installedIn: z.array(z.string()),
  /** By client, its file's text before its imports, and a hash of the text after them. */
  files: z.record(z.string(), z.object({ before: z.string(), after: z.string() })).default({}),
});

export type Move = z.infer<typeof move>;
export type History = z.infer<typeof schema>;

const file = new StateFile(join(paths.state, "imports.json"), schema, { version: 2 });

/** What `--undo` needs. It is written before any other file, so it covers an import that was interrupted too. */
export const readHistory = (): History => file.read() ?? { moves: [], installedIn: [], files: {} };
export const writeHistory = (history: History): void => file.write(history);

export const hashOf = (text: string): string => createHash("sha256").update(text).digest("hex");
