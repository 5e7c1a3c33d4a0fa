import { join } from "node:path";
import { DocentError } from "@docent/common/errors";
import { readJson } from "@docent/common/files";
import { isObject } from "@docent/common/json";
import * as z from "zod";
import { jobRecord } from "../model/job.ts";
import { FILES, STORE_FORMAT } from "./layout.ts";
import type { StoredDraft } from "./pack.ts";

/** What was scraped and how. Small, since every one is read at start. */
const manifest = z.object({
  format: z.literal(STORE_FORMAT),
  site: z.string(),
  scope: z.array(z.string()),
  job: jobRecord,
});
export type Manifest = z.infer<typeof manifest>;

export const storedDraft: z.ZodType<StoredDraft> = z.object({
  url: z.string(),
  hash: z.string(),
  offset: z.number(),
  length: z.number(),
  etag: z.string().optional(),
  modified: z.string().optional(),
});

const pageList = z.object({
  format: z.literal(STORE_FORMAT),
  /** In reading order. */
  pages: z.array(
    z.object({
      file: z.string(),
      url: z.string(),
      /** The body's length, by which an edit is known. */
      length: z.number(),
      /** Each block that fragments lead to: its line in the body, then those fragments. */
      anchors: z.array(z.tuple([z.number()], z.string())),
      /** It only repeats other pages, as a print view does. */
      omnibus: z.boolean().optional(),
    }),
  ),
  /** From a page's other keys to its URL. */
  aliases: z.array(z.tuple([z.string(), z.string()])),
  draftVersion: z.number(),
  drafts: z.array(storedDraft),
});
export type PageList = z.infer<typeof pageList>;

function readVersioned<Schema extends z.ZodType>(schema: Schema, folder: string, name: string) {
  const value = readJson(join(folder, name));
  if (isObject(value) && typeof value.format === "number" && value.format > STORE_FORMAT) {
    throw new DocentError("STORE_UNAVAILABLE", "This scrape was saved by a newer Docent. Upgrade Docent to use it.");
  }
  return schema.safeParse(value).data;
}

export const readManifest = (folder: string) => readVersioned(manifest, folder, FILES.manifest);
export const readPageList = (folder: string) => readVersioned(pageList, folder, FILES.pages);
