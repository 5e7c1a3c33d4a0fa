import { jobStatus } from "@docent/common/daemon/report";
import * as z from "zod";

/** Covers the job's record, its journal and the drafts in its work folder. */
export const JOB_FORMAT = 1;

/** All that decides a scrape's result, with the config's defaults filled in. Its hash is the cache key. */
const scrapeRequest = z.object({
  url: z.string(),
  version: z.string(),
  maxPages: z.number(),
  basePath: z.string().optional(),
  useHeadless: z.boolean(),
  generatorRules: z.boolean(),
  maxDepth: z.number(),
  maxQueryVariants: z.number(),
});
export type ScrapeRequest = z.infer<typeof scrapeRequest>;

const problem = z.object({ url: z.string(), reason: z.string() });
export type Problem = z.infer<typeof problem>;

export const jobRecord = z.object({
  format: z.literal(JOB_FORMAT),
  id: z.string().regex(/^[\da-f]+$/),
  key: z.string(),
  request: scrapeRequest,
  status: jobStatus.shape.status,
  beganPrivate: z.boolean().optional(),
  pagesDone: z.number(),
  pagesKnown: z.number(),
  pagesFailed: z.number(),
  pagesSkipped: z.number(),
  failed: z.array(problem),
  skipped: z.array(problem),
  notes: z.array(z.string()),
  site: z.string().optional(),
  partialsDir: z.string().optional(),
  error: z.string().optional(),
  /** A caller has been told that it failed. */
  seen: z.boolean().optional(),
  createdAt: z.number(),
  updatedAt: z.number(),
});
export type JobRecord = z.infer<typeof jobRecord>;

export const isActive = ({ status }: JobRecord) =>
  status === "pending" || status === "scraping" || status === "compiling";
