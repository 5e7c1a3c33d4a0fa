import { join } from "node:path";
import { takeSettings } from "@docent/common/daemon/settings";
import { docentPaths } from "@docent/common/paths";
import { apiDaemonSettings } from "@docent/common/settings/api";
import { openEmbeddings } from "@docent/retrieval/embeddings";
import { Project } from "../project/project.ts";
import { Meanings } from "../search/meanings.ts";
import { createApiServer } from "../serving/server.ts";

const settings = takeSettings(apiDaemonSettings);
const paths = docentPaths();
const stopping = new AbortController();
const meanings = new Meanings(() => openEmbeddings(settings.embeddings, paths), stopping.signal);
const project = new Project({ ...settings, cacheFolder: join(paths.data, "specs") }, stopping.signal, meanings);

function stop(code: number): void {
  stopping.abort();
  process.exit(code);
}
process.on("SIGTERM", () => stop(0));
process.stdin
  .on("close", () => stop(0))
  .on("end", () => stop(0))
  .resume();

createApiServer(project, settings.token)
  .on("error", (error) => {
    console.error(`Cannot listen on 127.0.0.1:${settings.port}: ${error.message}`);
    stop(1);
  })
  .listen(settings.port, "127.0.0.1", () => {
    process.stdout.write("ready\n", () => project.refresh().catch(console.error));
  });
