import { randomBytes } from "node:crypto";
import { setMaxListeners } from "node:events";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DocentError, errorText, messageOf, systemCode } from "@docent/common/errors";
import type { DocsConfig } from "@docent/common/settings/docs";
import { StateFile } from "@docent/common/state-file";
import { explainWriteFailure } from "@docent/common/storage-fault";
import { isActive, JOB_FORMAT, type JobRecord, jobRecord, type ScrapeRequest } from "../model/job.ts";
import { type HostGates, hostGates } from "../net/host-gate.ts";
import { FILES } from "../store/layout.ts";
import { digest } from "../store/names.ts";
import type { ScrapeStore } from "../store/scrapes.ts";
import { runJob } from "./run.ts";

const MAX_RUNNING = 4;
const KEPT_FINISHED = 50;
/** For how long a failure that nobody has seen is still the answer to the same call. */
const NEWS_MS = 600_000;

export interface JobsOptions {
  /** Where the records are kept. */
  folder: string;
  store: ScrapeStore;
  config: DocsConfig;
  /** `milestone`: it is new or has a new status, as against mere progress. */
  onChange(job: JobRecord, milestone: boolean): void;
}

export interface RequestedJob {
  job: JobRecord;
  cached: boolean;
  /** Why the last job for the same request failed. */
  lastError?: string | undefined;
}

/** Remote callers read a job's error too, so the paths that a system error quotes go only to the log. */
function jobErrorText(error: unknown, output: string): string {
  if (error instanceof DocentError) return errorText(error);
  console.error(error);
  const code = systemCode(error);
  if (!code) return `SCRAPE_FAILED: ${messageOf(error)}`;
  const explained = explainWriteFailure(error, output, "The output folder");
  const cause = explained instanceof DocentError ? explained.cause : `The scrape could not be saved (${code}).`;
  return `SCRAPE_FAILED: ${cause} Check it with \`docent doctor\`, or set SLURPAI_MCP_OUTPUT_DIR.`;
}

const recordFile = (path: string) => new StateFile(path, jobRecord, { version: JOB_FORMAT, versionKey: "format" });

/** Every scrape job, running or finished. Each has a record on disk, so that a restart loses none. */
export class Jobs {
  #jobs = new Map<string, JobRecord>();
  #running = new Map<string, { abort: AbortController; done: Promise<void> }>();
  #gates: HostGates;
  #stopping = false;

  constructor(private readonly options: JobsOptions) {
    this.#gates = hostGates(options.config.concurrency);
    const files = existsSync(options.folder) ? readdirSync(options.folder) : [];
    const records = files
      .filter((file) => file.endsWith(".json"))
      .flatMap((file) => recordFile(join(options.folder, file)).readCache() ?? []);
    for (const job of records.sort((a, b) => a.createdAt - b.createdAt)) this.#jobs.set(job.id, job);
    for (const job of records) if (!isActive(job)) this.#clearWork(job);
  }

  /** Oldest first. */
  get all(): JobRecord[] {
    return [...this.#jobs.values()];
  }

  get(id: string): JobRecord | undefined {
    return this.#jobs.get(id);
  }

  /** The running job for this request, or its cached result, or a new job. */
  request(request: ScrapeRequest, refresh: boolean): RequestedJob {
    const key = digest(JSON.stringify(request));
    const before = this.all.findLast((job) => job.key === key);
    if (before && isActive(before)) return { job: before, cached: false };
    // A caller that polls by repeating the call would otherwise start a failing scrape for ever, and never learn why.
    if (before?.status === "failed" && !before.seen && Date.now() - before.updatedAt < NEWS_MS) {
      this.markSeen(before);
      return { job: before, cached: false };
    }
    const lastError = before?.error;
    const scrape = refresh ? undefined : this.options.store.cached(key);
    if (scrape) {
      const job = { ...scrape.job, partialsDir: join(scrape.folder, FILES.partials) };
      if (this.#jobs.get(job.id)?.partialsDir !== job.partialsDir) this.#add(job);
      return { job, cached: true, lastError };
    }
    const counts = { pagesDone: 0, pagesKnown: 1, pagesFailed: 0, pagesSkipped: 0, failed: [], skipped: [], notes: [] };
    const times = { createdAt: Date.now(), updatedAt: Date.now() };
    const id = randomBytes(6).toString("hex");
    const job: JobRecord = { format: JOB_FORMAT, id, key, request, status: "pending", ...counts, ...times };
    this.#add(job);
    this.startWaiting();
    return { job, cached: false, lastError };
  }

  markSeen(job: JobRecord): void {
    if (job.status !== "failed" || job.seen) return;
    job.seen = true;
    this.#save(job);
  }

  /** Starts new jobs, and those that a crash or a restart interrupted. */
  startWaiting(): void {
    for (const job of this.#jobs.values()) {
      if (this.#stopping || this.#running.size >= MAX_RUNNING) return;
      if (!isActive(job) || this.#running.has(job.id)) continue;
      const abort = new AbortController();
      setMaxListeners(0, abort.signal);
      const done = this.#run(job, abort.signal).finally(() => {
        // Ends whatever a browser's page was still loading.
        abort.abort();
        this.#running.delete(job.id);
        this.startWaiting();
      });
      this.#running.set(job.id, { abort, done });
    }
  }

  async cancel(job: JobRecord): Promise<void> {
    if (!isActive(job)) return;
    this.#update(job, { status: "cancelled" });
    const running = this.#running.get(job.id);
    running?.abort.abort();
    await running?.done;
    this.#clearWork(job);
  }

  forget(job: JobRecord): void {
    this.#jobs.delete(job.id);
    rmSync(this.#file(job), { force: true });
  }

  /** Leaves the running jobs unfinished on disk, for the next start. */
  async stop(): Promise<void> {
    this.#stopping = true;
    for (const { abort } of this.#running.values()) abort.abort();
    await Promise.all([...this.#running.values()].map(({ done }) => done));
  }

  async #run(job: JobRecord, signal: AbortSignal): Promise<void> {
    const { config, store } = this.options;
    const update = (changes: Partial<JobRecord>) => {
      if (!signal.aborted) this.#update(job, changes);
    };
    try {
      await runJob({ job, config, store, gates: this.#gates, signal, update });
    } catch (error) {
      if (signal.aborted) return;
      update({ status: "failed", error: jobErrorText(error, store.output) });
    }
  }

  #add(job: JobRecord): void {
    this.#jobs.set(job.id, job);
    this.#save(job);
    const finished = this.all.filter((other) => !isActive(other));
    for (const old of finished.slice(0, -KEPT_FINISHED)) this.forget(old);
    this.options.onChange(job, true);
  }

  #update(job: JobRecord, changes: Partial<JobRecord>): void {
    const milestone = changes.status !== undefined && changes.status !== job.status;
    Object.assign(job, changes, { updatedAt: Date.now() });
    if (milestone) this.#save(job);
    if (changes.status === "complete" || changes.status === "failed") this.#clearWork(job);
    this.options.onChange(job, milestone);
  }

  #file = ({ id }: JobRecord) => join(this.options.folder, `${id}.json`);

  // A full disk fails the job by itself, and must not take the daemon with it.
  #save(job: JobRecord): void {
    try {
      recordFile(this.#file(job)).write(job);
    } catch (error) {
      console.error(`Job ${job.id} could not be recorded: ${messageOf(error)}`);
    }
  }

  #clearWork({ id }: JobRecord): void {
    const work = this.options.store.workFolder(id);
    try {
      if (existsSync(work)) rmSync(work, { recursive: true, force: true });
    } catch (error) {
      console.error(`${work} could not be removed: ${messageOf(error)}`);
    }
  }
}
