import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { DocentError } from "@docent/common/errors";
import { writeAtomic } from "@docent/common/files";
import type { DocsConfig } from "@docent/common/settings/docs";
import { findBrowser } from "../browser/find.ts";
import { Renderer } from "../browser/renderer.ts";
import { crawl } from "../crawl/crawl.ts";
import { Journal } from "../crawl/journal.ts";
import { Progress } from "../crawl/progress.ts";
import { Robots } from "../crawl/robots.ts";
import type { JobRecord } from "../model/job.ts";
import { isPrivateSite } from "../net/connections.ts";
import { Fetcher } from "../net/fetcher.ts";
import type { HostGates } from "../net/host-gate.ts";
import { FILES, STORE_FORMAT } from "../store/layout.ts";
import type { Library } from "../store/library.ts";
import { type Manifest, readManifest } from "../store/manifest.ts";
import { siteName } from "../store/names.ts";
import { PackWriter } from "../store/pack.ts";
import { startWorker, type TaskWorker } from "../workers/pool.ts";

export interface Run {
  job: JobRecord;
  config: DocsConfig;
  library: Library;
  gates: HostGates;
  signal: AbortSignal;
  update(changes: Partial<JobRecord>): void;
}

/** Takes a job from wherever it stopped to a published scrape. */
export async function runJob(run: Run): Promise<void> {
  const { job, library } = run;
  const work = library.workFolder(job.id);
  const published = library.refresh().find((scrape) => scrape.job.id === job.id);
  const manifest = published ?? readManifest(work) ?? (await scrape(run, work));
  run.signal.throwIfAborted();
  const folder = published?.folder ?? library.publish(work, manifest);
  run.update({ ...manifest.job, partialsDir: join(folder, FILES.partials) });
}

async function scrape(run: Run, work: string): Promise<Manifest> {
  const { job, update } = run;
  const progress = new Progress(job.request);
  const worker = startWorker();
  const stop = () => void worker.close();
  run.signal.addEventListener("abort", stop);
  try {
    mkdirSync(work, { recursive: true });
    await crawlInto(work, run, progress, worker);
    const { scope, pages: drafts, aliases } = progress;
    const prefix = scope?.[0];
    if (!prefix || drafts.length === 0) throw noPages(job, progress);

    update({ status: "compiling" });
    const { pages, empty } = await worker.run("finish", { folder: work, prefix, drafts, aliases });
    run.signal.throwIfAborted();
    for (const url of empty) progress.skipped.add(url, "it has no content");
    update({ ...countsOf(progress), pagesDone: pages, pagesKnown: pages });
    if (pages === 0) throw noPages(job, progress);

    const site = siteName(prefix);
    update({ notes: [...job.notes, ...replacementNote(run, site)] });
    const manifest: Manifest = { format: STORE_FORMAT, site, scope, job: { ...job, site, status: "complete" } };
    writeAtomic(join(work, FILES.manifest), JSON.stringify(manifest));
    return manifest;
  } finally {
    run.signal.removeEventListener("abort", stop);
    await worker.close();
  }
}

/** A scrape of one page shares its folder with an earlier one of the whole scope, and the caller may not expect that. */
function replacementNote({ job, library }: Run, site: string): string[] {
  const { version } = job.request;
  const earlier = library.refresh().find((other) => other.site === site && other.job.request.version === version)?.job;
  if (!earlier || earlier.pagesDone <= job.pagesDone) return [];
  const advice = earlier.key === job.key ? "" : " To keep both, give each its own version.";
  return [`It replaced a scrape of ${earlier.pagesDone} pages, from ${earlier.request.url}.${advice}`];
}

async function crawlInto(work: string, run: Run, progress: Progress, worker: TaskWorker): Promise<void> {
  const { job, config, gates, signal, update } = run;
  const { request } = job;
  const beganPrivate = job.beganPrivate ?? (await isPrivateSite(new URL(request.url)));
  update({ status: "scraping", beganPrivate });
  const browser = findBrowser(config.browser);
  if (request.useHeadless && !browser) {
    throw new DocentError(
      "SCRAPE_FAILED",
      "useHeadless needs a browser. Install Chromium, or set docs.browser to one.",
    );
  }

  const fetcher = new Fetcher({ beganPrivate, gates, signal, timeoutSeconds: config.timeoutSeconds });
  const renderer = browser ? new Renderer(browser, fetcher) : undefined;
  const earlier = run.library.earlierCopy(job);
  const journal = new Journal(join(work, "journal"));
  const pack = new PackWriter(join(work, FILES.pack));
  const onStep = (inFlight: number) => {
    const pagesKnown = Math.min(request.maxPages, progress.pages.length + inFlight + progress.frontier.waiting);
    update({ ...countsOf(progress), pagesKnown });
  };
  const visitor = { request, fetcher, robots: new Robots(fetcher), renderer, earlier, worker, progress };
  try {
    await crawl({ ...visitor, concurrency: config.concurrency, journal, pack, signal, onStep });
    update(countsOf(progress));
  } finally {
    for (const file of [journal, pack, earlier]) file?.close();
    await Promise.all([renderer?.close(), fetcher.close()]);
  }
}

function countsOf({ pages, failed, skipped, notes }: Progress) {
  return {
    pagesDone: pages.length,
    pagesFailed: failed.count,
    pagesSkipped: skipped.count,
    failed: failed.listed,
    skipped: skipped.listed,
    notes: [...notes],
  };
}

function noPages({ request }: JobRecord, { failed, skipped }: Progress): DocentError {
  const first = failed.listed[0] ?? skipped.listed[0];
  const cause = first ? `${first.url}: ${first.reason}` : `${request.url} lists no page within the scope`;
  return new DocentError("SCRAPE_FAILED", `No page was saved. ${cause}.`);
}
