import { setTimeout as sleep } from "node:timers/promises";
import { jobStatus } from "@docent/common/daemon/report";
import { scrapeDocumentation } from "@docent/scraper/tools";
import * as z from "zod";
import { callAction, request } from "./supervisor-client.ts";

const POLL_MS = 200;

const pages = z.array(z.object({ url: z.string(), reason: z.string() })).default([]);
const jobResource = jobStatus
  .pick({ status: true, pagesDone: true, pagesFailed: true, pagesKnown: true, error: true })
  .extend({
    partialsDir: z.string().optional(),
    failed: pages,
    skipped: pages,
    notes: z.array(z.string()).default([]),
  });
export type Job = z.infer<typeof jobResource>;
const contents = z.object({ contents: z.tuple([z.object({ text: z.string() })]) });

async function readJob(uri: string) {
  const { result } = await request("/mcp/resources/read", { uri });
  return jobResource.parse(JSON.parse(contents.parse(result).contents[0].text));
}

export interface ScrapeOptions {
  label?: string;
  maxPages?: number;
  basePath?: string;
  headless?: boolean;
  force?: boolean;
}

/** Scrapes a site and compiles it. The job is returned also if it failed, or if `signal` cancelled it. */
export async function scrapeSite(
  url: string,
  options: ScrapeOptions,
  signal: AbortSignal,
  onProgress: (job: Job) => void,
) {
  const { label: version, maxPages, basePath, headless: useHeadless, force: force_refresh } = options;
  const args = { url, version, maxPages, basePath, useHeadless, force_refresh };
  const started = await callAction("scraper/scrape_documentation", args);
  const { jobId, resourceUri, cached } = scrapeDocumentation.output.parse(started);
  let job = await readJob(resourceUri);
  while (["pending", "scraping", "compiling"].includes(job.status)) {
    onProgress(job);
    if (signal.aborted) await callAction("scraper/cancel", { jobId });
    await sleep(POLL_MS);
    job = await readJob(resourceUri);
  }
  if (job.status !== "complete") return { ...job, jobId, cached, path: undefined };
  const compiled = await callAction("scraper/compile_documentation", { partialsDir: job.partialsDir, force_refresh });
  return { ...job, ...compiled, jobId, cached, path: compiled.path };
}
