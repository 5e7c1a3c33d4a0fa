import { type Job, type ScrapeOptions, scrapeSite } from "../../operations/scrape.ts";
import { clearProgress, counted, drawProgress, harmless, type JsonOption, print, printFailure } from "../output.ts";

const SHOWN = 10;

const listed = (title: string, pages: Job["failed"]) =>
  pages.slice(0, SHOWN).map((page) => `${title} ${page.url}: ${page.reason}`);

function drawJob({ status, pagesDone, pagesFailed, pagesKnown = 0 }: Job): void {
  drawProgress(`${status}, ${counted(pagesDone, "page")}`, pagesDone + pagesFailed, pagesKnown);
}

export async function scrape(url: string, options: JsonOption & ScrapeOptions): Promise<void> {
  const interrupt = new AbortController();
  process.once("SIGINT", () => interrupt.abort());
  const job = await scrapeSite(url, options, interrupt.signal, drawJob).finally(clearProgress);
  if (job.status === "cancelled") throw new Error("The scrape was cancelled.");
  if (job.status !== "complete") return printFailure(job.error ?? "SCRAPE_FAILED: See `docent logs scraper`.");

  const failed = job.pagesFailed > 0 ? `; ${job.pagesFailed} failed` : "";
  const summary = `${job.cached ? "Cached" : "Saved"}: ${counted(job.pagesDone, "page")}${failed}.`;
  const report = [...listed("Failed", job.failed), ...listed("Skipped", job.skipped), ...job.notes, summary];
  // Only the path goes to stdout, for `$(docent scrape …)`.
  if (!options.json) console.error(harmless(report.join("\n")));
  print(options, job, String(job.path));
}
