import { existsSync } from "node:fs";
import { DocentError } from "@docent/common/errors";
import type { DocsDaemonSettings } from "@docent/common/settings/docs";
import { explainWriteFailure } from "@docent/common/storage-fault";
import { type Tool, withHandler } from "@docent/common/tools/definition";
import { partialsFolder } from "../compile/input.ts";
import type { Jobs } from "../jobs/jobs.ts";
import type { Reporter } from "../jobs/reporter.ts";
import { toRequest } from "../jobs/request.ts";
import { scrapeReply } from "../jobs/views.ts";
import { isActive } from "../model/job.ts";
import { type ScrapeStore, scrapesNamed } from "../store/scrapes.ts";
import { compileDocumentation, scrapeDocumentation, scraperActions, searchScrapedDocs } from "../tools.ts";
import type { TaskWorker } from "../workers/pool.ts";
import { checkBrowser, checkIndex, checkOutput } from "./doctor.ts";
import { answerSearch } from "./search.ts";

export interface Scraper extends DocsDaemonSettings {
  jobs: Jobs;
  store: ScrapeStore;
  reporter: Reporter;
  /** Compiles and searches. Each crawl has a worker of its own. */
  worker: TaskWorker;
  indexFile: string;
}

export function toolsOf(scraper: Scraper): Tool[] {
  const { docs, jobs, store, worker } = scraper;
  return [
    withHandler(scrapeDocumentation, async (args, { caller }) => {
      const answer = jobs.request(toRequest(args, docs), args.force_refresh ?? false);
      return scrapeReply(answer, caller.remote);
    }),

    withHandler(compileDocumentation, async (args, { caller }) => {
      const partialsDir = partialsFolder(args.partialsDir, store.output, caller);
      const data = await worker.run("compile", { partialsDir, refresh: args.force_refresh ?? false });
      return { text: `${data.path}\n${data.pages} pages${data.cached ? " (cached)" : ""}`, data };
    }),

    withHandler(searchScrapedDocs, (args) => {
      return answerSearch(args, { ...scraper, running: jobs.all.filter(isActive).map(({ request }) => request.url) });
    }),

    withHandler(scraperActions.cancel, async ({ jobId }) => {
      const job = jobs.get(jobId);
      if (!job)
        throw new DocentError("RESOURCE_NOT_FOUND", `There is no job ${jobId}.`, {
          fix: "`docent status` lists the jobs.",
        });
      await jobs.cancel(job);
      return { text: job.status, data: { status: job.status } };
    }),

    withHandler(scraperActions.remove, async ({ name }) => {
      const removed = await removeSite(name, scraper).catch((error: unknown) => {
        throw explainWriteFailure(error, store.output);
      });
      return { text: removed ? `Removed ${name}.` : `There is no site ${name}.`, data: { removed } };
    }),

    withHandler(scraperActions.rank, async (args) => {
      const data = await worker.run("rankTexts", { ...args, embeddings: scraper.embeddings });
      return { text: data.order.join(" "), data };
    }),

    withHandler(scraperActions.doctor, async () => {
      const checks = [checkBrowser(docs), ...checkOutput(store), ...(await checkIndex(scraper.indexFile, worker))];
      return { text: checks.map(({ name, detail }) => `${name}: ${detail}`).join("\n"), data: { checks } };
    }),
  ];
}

async function removeSite(name: string, { jobs, store, reporter, worker, indexFile }: Scraper): Promise<boolean> {
  const scrapes = store.refresh();
  const damaged = store.damaged.filter(({ site }) => site === name.trim().toLowerCase());
  const named = damaged.length > 0 ? damaged : scrapesNamed(scrapes, name);
  const [site, ...others] = new Set(named.map((scrape) => scrape.site));
  if (site === undefined) return false;
  if (others.length > 0) {
    const cause = `${name} could be ${[site, ...others].join(" or ")}.`;
    throw new DocentError("INVALID_INPUT", cause, { fix: "Name one of them." });
  }
  const keys = new Set(scrapes.filter((scrape) => scrape.site === site).map(({ job }) => job.key));
  for (const job of jobs.all.filter((job) => keys.has(job.key) || job.site === site)) {
    await jobs.cancel(job);
    jobs.forget(job);
  }
  // A job may have published its scrape before it was cancelled.
  for (const scrape of [...store.refresh(), ...store.damaged]) {
    if (scrape.site === site) store.remove(scrape.folder);
  }
  reporter.flush();
  if (existsSync(indexFile)) await worker.run("pruneIndex", indexFile);
  return true;
}
