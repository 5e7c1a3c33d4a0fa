import { docentPaths } from "@docent/common/paths";
import { codeDaemonSettings } from "@docent/common/settings/code";
import { onTestFinished } from "vitest";
import { analyse } from "../../src/indexing/analyse.ts";
import { sketchFile } from "../../src/languages/sketch/sketch.ts";
import { CodeService } from "../../src/service.ts";
import { scratchFolder } from "./project.ts";

/** The daemon's service in this process. `parsed` lists each blob that it analysed; `before` may hold one up. */
export async function startService({
  repositories = [],
  code = {},
  embeddings = { provider: "none" },
  home = scratchFolder(),
  before = async (_job) => {},
  waitMs = 100_000,
  idleMs = undefined,
} = {}) {
  const reports = [];
  const parsed = [];
  const progress = [];
  const paths = docentPaths({ DOCENT_HOME: home });
  const service = await CodeService.start({
    settings: codeDaemonSettings.parse({ code, repositories, embeddings }),
    paths,
    waitMs,
    idleMs,
    report: (report) => reports.push(report),
    sketch: sketchFile,
    async analyse(job) {
      await before(job);
      parsed.push(job.key);
      return analyse(job);
    },
  });
  onTestFinished(() => service.close());
  const context = ({ cwd = "/", remote = false } = {}) => ({
    caller: remote ? { remote } : { cwd, remote },
    signal: new AbortController().signal,
    progress: (update) => progress.push(update),
  });

  /** The structured reply, with `text`, `notes`, and the `files` and `symbols` of its results. */
  async function ask(repository, query, { cwd, remote, ...more } = {}) {
    const args = { repository: repository?.path ?? repository, query, maxResults: 10, ...more };
    const { data, text, notes } = await service.query(args, context({ cwd, remote }));
    const files = data.results.map(({ file }) => file);
    return { ...data, text, notes, files, symbols: data.results.map(({ symbol }) => symbol) };
  }
  const status = (name) => reports.at(-1)?.repositories.find((row) => row.name === name);
  return { service, ask, context, status, reports, parsed, progress, home, paths };
}
