import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sketchFile } from "../../packages/code-index/src/languages/sketch/sketch.ts";
import { CodeService } from "../../packages/code-index/src/service.ts";
import { docentPaths } from "../../packages/common/src/paths.ts";
import { codeDaemonSettings } from "../../packages/common/src/settings/code.ts";

/**
 * The code daemon's service in this process. Its worker threads need `pnpm build`. A `home` that is given keeps its
 * indexes for the next run.
 */
export async function openService({ model, databaseUrl, home: keptHome, repositories = [] } = {}) {
  const home = keptHome ?? mkdtempSync(join(tmpdir(), "docent-bench-"));
  const embeddings = model ? { provider: "static", model } : { provider: "none" };
  const service = await CodeService.start({
    settings: codeDaemonSettings.parse({ code: { databaseUrl }, repositories, embeddings }),
    paths: docentPaths({ DOCENT_HOME: home }),
    waitMs: 600_000,
    report() {},
    // In this process, the sketchers are those of the source and not of the last build.
    sketch: sketchFile,
  });
  const context = { caller: { cwd: "/", remote: false }, signal: new AbortController().signal, progress() {} };
  return {
    index: (repository) => service.index(repository, context),
    query: async (repository, query, more) => service.query({ repository, query, maxResults: 10, ...more }, context),
    service,
    context,
    async close() {
      await service.close();
      if (!keptHome) rmSync(home, { recursive: true, force: true });
    },
  };
}
