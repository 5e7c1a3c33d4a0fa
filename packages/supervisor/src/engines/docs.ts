import { DocentError } from "@docent/common/errors";
import { isObject, type JsonObject, mapStrings, tryParseJson } from "@docent/common/json";
import type { DocsDaemonSettings } from "@docent/common/settings/docs";
import {
  compileDocumentation,
  JOB_URI_PREFIX,
  scrapeDocumentation,
  scraperActions,
  searchScrapedDocs,
} from "@docent/scraper/tools";
import { RpcError } from "../calls/failures.ts";
import { embeddingsInForce } from "../config/in-force.ts";
import type { ConfigStore } from "../config/store.ts";
import { EngineDaemon, type Launch } from "./daemon.ts";
import type { Engine, EngineResources } from "./engine.ts";

const DAEMON_ID = "docent:scraper";

export const docsEngine: Engine = {
  name: "scraper",
  tools: [scrapeDocumentation, compileDocumentation, searchScrapedDocs],
  actions: Object.values(scraperActions),
  daemonId: DAEMON_ID,
  open(context) {
    const daemon = new EngineDaemon(context, DAEMON_ID, launch);
    return {
      call: (definition, args, toolContext) => daemon.call(definition, args, toolContext),
      contents: () => ({ sites: daemon.report.sites, jobs: daemon.report.jobs }),
      resources: jobResources(daemon),
    };
  },
};

function launch(config: ConfigStore): Launch {
  const settings: DocsDaemonSettings = { docs: config.current.docs, embeddings: embeddingsInForce(config) };
  const env = { SLURPAI_MCP_OUTPUT_DIR: config.env.SLURPAI_MCP_OUTPUT_DIR };
  return { entry: "scraper-daemon", settings, env, fault: config.faults.get("docs") };
}

/** Each scrape job is a resource, which a client can read and subscribe to. */
function jobResources(daemon: EngineDaemon): EngineResources {
  const mimeType = "application/json";
  const uriTemplate = `${JOB_URI_PREFIX}{jobId}`;
  return {
    prefix: JOB_URI_PREFIX,
    template: { name: "scrape-job", uriTemplate, description: "A scrape job's status", mimeType },
    list() {
      const { jobs = [] } = daemon.report;
      return jobs.map(({ jobId, url }) => ({ uri: JOB_URI_PREFIX + jobId, name: `Scrape of ${url}`, mimeType }));
    },
    async read(uri, context) {
      const result = await daemon.request("resources/read", { uri }, true, context).catch((error) => {
        throw error instanceof RpcError ? new DocentError("RESOURCE_NOT_FOUND", error.message) : error;
      });
      return context.caller.remote ? withoutFolder(result) : result;
    },
  };
}

/** A job's status names the folder of its pages, which is nothing to a remote caller. */
function withoutFolder(result: JsonObject): JsonObject {
  return mapStrings(result, (text) => {
    const job = tryParseJson(text);
    return isObject(job) ? JSON.stringify({ ...job, partialsDir: undefined }) : text;
  });
}
