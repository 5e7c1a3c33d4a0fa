import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CodeService } from "../../packages/code-index/src/service.ts";
import { docentPaths } from "../../packages/common/src/paths.ts";
import { codeDaemonSettings } from "../../packages/common/src/settings/code.ts";

/** The code daemon's service in this process, with a home of its own. Its worker threads need `pnpm build`. */
export async function openService({ model, databaseUrl } = {}) {
  const home = mkdtempSync(join(tmpdir(), "docent-bench-"));
  const embeddings = model ? { provider: "static", model } : { provider: "none" };
  const service = await CodeService.start({
    settings: codeDaemonSettings.parse({ code: { databaseUrl }, repositories: [], embeddings }),
    paths: docentPaths({ DOCENT_HOME: home }),
    report() {},
  });
  const context = { caller: { cwd: "/", remote: false }, signal: new AbortController().signal, progress() {} };
  return {
    index: (repository) => service.index(repository, context),
    query: async (repository, query) => service.query({ repository, query, maxResults: 10 }, context),
    async close() {
      await service.close();
      rmSync(home, { recursive: true, force: true });
    },
  };
}
