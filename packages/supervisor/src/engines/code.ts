import { codeActions, endpointActions, query } from "@docent/code-index/tools";
import { LANGUAGE_SERVER_METHOD, languageServerQuestion } from "@docent/common/daemon/language-server";
import type { RepositoryStatus } from "@docent/common/daemon/report";
import type { CodeDaemonSettings, RepositoryConfig } from "@docent/common/settings/code";
import { embeddingsInForce, repositoriesInForce } from "../config/in-force.ts";
import type { ConfigStore } from "../config/store.ts";
import { LanguageServers } from "../language-servers/language-servers.ts";
import { EngineDaemon, type Launch } from "./daemon.ts";
import type { Engine } from "./engine.ts";

const DAEMON_ID = "docent:code-index";

export const codeEngine: Engine = {
  name: "code",
  tools: [query],
  actions: [...Object.values(codeActions), ...Object.values(endpointActions)],
  daemonId: DAEMON_ID,
  open(context) {
    const languageServers = new LanguageServers(context.host);
    const daemon = new EngineDaemon(context, DAEMON_ID, launch, {
      [LANGUAGE_SERVER_METHOD]: (params, signal) => languageServers.ask(languageServerQuestion.parse(params), signal),
    });
    return {
      async call(definition, args, toolContext) {
        const result = await daemon.call(definition, args, toolContext);
        if (definition !== codeActions.doctor || result.isError) return result;
        const { checks } = codeActions.doctor.output.parse(result.structuredContent);
        return { ...result, structuredContent: { checks: [...checks, ...languageServers.checks()] } };
      },
      contents() {
        const { repositories = [] } = daemon.report;
        const isNew = ({ name }: RepositoryConfig) => !repositories.some((known) => known.name === name);
        const justConfigured = repositoriesInForce(context.host.config).filter(isNew);
        return { repositories: [...repositories, ...justConfigured.map(pendingStatus)] };
      },
    };
  },
};

function launch(config: ConfigStore): Launch {
  const { code, repositories } = config.current;
  const settings: CodeDaemonSettings = {
    code,
    embeddings: embeddingsInForce(config),
    repositories: repositoriesInForce(config),
  };
  return { entry: "code-daemon", settings, fault: config.faults.get("code"), hasWork: repositories.length > 0 };
}

function pendingStatus({ name, path, url = "" }: RepositoryConfig): RepositoryStatus {
  const withoutCredentials = url.replace(/\/\/[^/]*@/, "//");
  return { name, location: path ?? withoutCredentials, state: "pending", filesDone: 0, filesTotal: 0 };
}
