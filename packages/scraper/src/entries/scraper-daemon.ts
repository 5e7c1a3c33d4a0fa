import { join } from "node:path";
import { serveDaemon } from "@docent/common/daemon/serve";
import { takeSettings } from "@docent/common/daemon/settings";
import { docentPaths } from "@docent/common/paths";
import { docsDaemonSettings } from "@docent/common/settings/docs";
import { toolsOf } from "../handlers/list.ts";
import { Jobs } from "../jobs/jobs.ts";
import { Reporter } from "../jobs/reporter.ts";
import { jobResource, reportOf, uriOf } from "../jobs/views.ts";
import { outputFolder, ScrapeStore } from "../store/scrapes.ts";
import { startWorker } from "../workers/pool.ts";

const settings = takeSettings(docsDaemonSettings);
const paths = docentPaths();
const store = new ScrapeStore(outputFolder(paths));
const reporter: Reporter = new Reporter(() => reportOf(jobs.all, store));
const jobs = new Jobs({
  folder: join(paths.state, "scrape-jobs"),
  store,
  config: settings.docs,
  onChange: (job, milestone) => reporter.jobChanged(job, milestone),
});
const indexFile = join(paths.data, "scraped-docs.db");

const channel = await serveDaemon({
  name: "docent-scraper",
  tools: toolsOf({ ...settings, jobs, store, reporter, worker: startWorker(), indexFile }),
  readResource(uri) {
    const job = jobs.all.find((candidate) => uriOf(candidate) === uri);
    if (job) jobs.markSeen(job);
    return job && jobResource(job);
  },
  onStop: () => jobs.stop(),
});
reporter.connect(channel);
jobs.startWaiting();
