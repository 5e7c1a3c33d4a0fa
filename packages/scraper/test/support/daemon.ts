import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { CALLER_KEY, REPORT_METHOD } from "../../../common/src/daemon/report.ts";
import { SETTINGS_VARIABLE } from "../../../common/src/daemon/settings.ts";
import { entryFile } from "../../../common/src/install.ts";
import { readPartial } from "../../src/store/partial.ts";

/** The built scraper daemon, driven as the supervisor drives it. No browser is started unless `docs` asks for one. */
export async function startDaemon({ home, docs = {}, embeddings = { provider: "none" }, env = {}, nodeArgs = [] }) {
  const settings = JSON.stringify({ docs: { browser: false, ...docs }, embeddings });
  const child = spawn(process.execPath, [...nodeArgs, entryFile("scraper-daemon")], {
    env: { PATH: process.env.PATH, HOME: home, DOCENT_HOME: home, [SETTINGS_VARIABLE]: settings, ...env },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const waiting = new Map();
  const notifications = [];
  let wake = [];
  let lastId = 0;
  child.stdin.on("error", () => {});
  createInterface({ input: child.stdout }).on("line", (line) => {
    const message = JSON.parse(line);
    if (message.method) notifications.push(message);
    else waiting.get(message.id)?.(message);
    for (const resolve of wake) resolve();
    wake = [];
  });

  const request = async (method, params) => {
    const id = ++lastId;
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    const { result, error } = await new Promise((resolve) => waiting.set(id, resolve));
    if (error) throw new Error(error.message);
    return result;
  };

  const daemon = {
    pid: child.pid,
    notifications,
    request,
    report: () => notifications.findLast(({ method }) => method === REPORT_METHOD)?.params,
    job: async (id) =>
      JSON.parse((await request("resources/read", { uri: `slurp://scrape-jobs/${id}` })).contents[0].text),

    /** The reply's data, with its text as `text`. A failure rejects with its text. */
    async call(name, args, caller = { remote: false }) {
      const result = await request("tools/call", { name, arguments: args, _meta: { [CALLER_KEY]: caller } });
      if (result.isError) throw new Error(result.content[0].text);
      return { ...result.structuredContent, text: result.content[0].text };
    },

    /** Waits for the job to end, without reading its resource. */
    async ended(id) {
      const status = () => daemon.report()?.jobs.find(({ jobId }) => jobId === id)?.status;
      while (!["complete", "failed", "cancelled"].includes(status()))
        await new Promise((resolve) => wake.push(resolve));
    },

    /** A whole scrape: the job's resource at its end, with its partials as `pages`. */
    async scrape(args) {
      const { jobId, cached } = await daemon.call("scrape_documentation", args);
      if (!cached) await daemon.ended(jobId);
      const job = await daemon.job(jobId);
      const files = job.partialsDir ? readdirSync(job.partialsDir) : [];
      return { ...job, cached, pages: files.map((file) => readPartial(join(job.partialsDir, file))) };
    },

    async stop(signal = "SIGTERM") {
      child.kill(signal);
      await exited;
    },
  };
  await request("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "test", version: "1" },
  });
  return daemon;
}
