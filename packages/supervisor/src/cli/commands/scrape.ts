import { setTimeout as sleep } from "node:timers/promises";
import { jobStatus } from "@docent/common/daemon/report";
import { DocentError, parseErrorText } from "@docent/common/errors";
import { scrapeDocumentation } from "@docent/scraper/tools";
import * as z from "zod";
import { clearProgress, counted, drawProgress, harmless, type JsonOption, print } from "../output.ts";
import { callAction, callTool, request } from "../supervisor-client.ts";

const POLL_MS = 200;
const SHOWN = 10;

const pages = z.array(z.object({ url: z.string(), reason: z.string() })).default([]);
const jobResource = jobStatus
  .pick({ status: true, pagesDone: true, pagesFailed: true, pagesKnown: true, error: true })
  .extend({
    partialsDir: z.string().optional(),
    failed: pages,
    skipped: pages,
    notes: z.array(z.string()).default([]),
  });
const contents = z.object({ contents: z.tuple([z.object({ text: z.string() })]) });

async function readJob(uri: string) {
  const { result } = await request("/mcp/resources/read", { uri });
  return jobResource.parse(JSON.parse(contents.parse(result).contents[0].text));
}

interface Options extends JsonOption {
  label?: string;
  maxPages?: number;
  basePath?: string;
  headless?: boolean;
  force?: boolean;
}

export async function scrape(url: string, options: Options): Promise<void> {
  const { label, maxPages, basePath, headless, force } = options;
  let interrupted = false;
  process.once("SIGINT", () => (interrupted = true));
  const started = await callTool("scrape_documentation", {
    url,
    version: label,
    maxPages,
    basePath,
    useHeadless: headless,
    force_refresh: force,
  });
  const { jobId, resourceUri, cached } = scrapeDocumentation.output.parse(started.data);

  let job = await readJob(resourceUri);
  while (["pending", "scraping", "compiling"].includes(job.status)) {
    drawProgress(
      `${job.status}, ${counted(job.pagesDone, "page")}`,
      job.pagesDone + job.pagesFailed,
      job.pagesKnown ?? 0,
    );
    await (interrupted ? callAction("scraper/cancel", { jobId }) : undefined);
    await sleep(POLL_MS);
    job = await readJob(resourceUri);
  }
  clearProgress();
  if (job.status === "cancelled") throw new Error("The scrape was cancelled.");
  if (job.status !== "complete")
    throw (
      parseErrorText(job.error ?? "") ?? new DocentError("SCRAPE_FAILED", job.error ?? "See `docent logs scraper`.")
    );

  const { data } = await callTool("compile_documentation", { partialsDir: job.partialsDir, force_refresh: force });
  const list = (title: string, items: z.infer<typeof pages>) =>
    items.slice(0, SHOWN).map((page) => `${title} ${page.url}: ${page.reason}`);
  const summary = `${cached ? "Cached" : "Saved"}: ${counted(job.pagesDone, "page")}${job.pagesFailed > 0 ? `; ${job.pagesFailed} failed` : ""}.`;
  // Only the path goes to stdout, for `$(docent scrape …)`.
  if (!options.json)
    console.error(
      harmless([...list("Failed", job.failed), ...list("Skipped", job.skipped), ...job.notes, summary].join("\n")),
    );
  print(options, { ...job, ...data, jobId, cached }, String(data.path));
}
