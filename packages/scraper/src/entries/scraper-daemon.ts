import { join } from "node:path";
import { serveDaemon } from "@docent/common/daemon/serve";
import { takeSettings } from "@docent/common/daemon/settings";
import { docentPaths } from "@docent/common/paths";
import { docsDaemonSettings } from "@docent/common/settings/docs";
import { toolsOf } from "../handlers/list.ts";
import { Announcer } from "../jobs/announcer.ts";
import { Jobs } from "../jobs/jobs.ts";
import { jobResource, reportOf, uriOf } from "../jobs/views.ts";
import { Library, outputFolder } from "../store/library.ts";
import { startWorker } from "../workers/pool.ts";

const settings = takeSettings(docsDaemonSettings);
const paths = docentPaths();
const library = new Library(outputFolder(paths));
const announcer: Announcer = new Announcer(() => reportOf(jobs.all, library));
const jobs = new Jobs({
  folder: join(paths.state, "scrape-jobs"),
  library,
  config: settings.docs,
  onChange: (job, milestone) => announcer.jobChanged(job, milestone),
});
const indexFile = join(paths.data, "scraped-docs.db");

const channel = await serveDaemon({
  name: "docent-scraper",
  tools: toolsOf({ ...settings, jobs, library, announcer, worker: startWorker(), indexFile }),
  readResource(uri) {
    const job = jobs.all.find((candidate) => uriOf(candidate) === uri);
    if (job) jobs.markSeen(job);
    return job && jobResource(job);
  },
  onStop: () => jobs.stop(),
});
announcer.connect(channel);
jobs.startWaiting();
