import { join } from "node:path";
import { createInterface } from "node:readline";
import { takeSettings } from "@docent/common/daemon/settings";
import { docentPaths } from "@docent/common/paths";
import { type ApiDaemonReport, apiDaemonCommand, apiDaemonSettings } from "@docent/common/settings/api";
import { type Embeddings, openEmbeddings } from "@docent/retrieval/embeddings";
import { OpenProject } from "../serving/open-project.ts";

const settings = takeSettings(apiDaemonSettings);
const paths = docentPaths();
const projects = new Map<string, OpenProject>();
let embeddings: Embeddings | undefined;

const daemon = {
  cacheFolder: join(paths.data, "specs"),
  report: (report: ApiDaemonReport) => console.log(JSON.stringify(report)),
  embeddings() {
    embeddings ??= openEmbeddings(settings.embeddings, paths);
    return embeddings;
  },
};

function obey(line: string): void {
  const command = apiDaemonCommand.parse(JSON.parse(line));
  const { token } = command;
  if (command.type === "open") projects.set(token, new OpenProject(token, command.project, daemon));
  else if (command.type === "proceed") projects.get(token)?.proceed();
  else {
    projects.get(token)?.close();
    projects.delete(token);
  }
}

function stop(): void {
  embeddings?.close();
  process.exit(0);
}

process.on("SIGTERM", stop);
createInterface({ input: process.stdin }).on("line", obey).on("close", stop);
