// Usage: speed.ts <data folder> [--site NAME]... [--pages N] [--no-baseline]
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { startDaemon } from "../../packages/scraper/test/support/daemon.ts";
import { serve } from "./serve.ts";
import { SITES } from "./sites.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    site: {
      type: "string",
      multiple: true,
      default: ["python", "postgresql", "rust-book", "nodejs", "mkdocs", "eigen", "vitepress"],
    },
    pages: { type: "string", default: "150" },
    "no-baseline": { type: "boolean", default: false },
  },
});
const server = await serve(positionals[0]);
const nodeArgs = ["--import", join(import.meta.dirname, "usage.mjs")];

console.log("| Site | Pages | CPU s | turndown CPU s | Ratio | Peak MB | Slowest status read, ms | Fetched twice |");
console.log(`|${"---|".repeat(8)}`);
for (const site of SITES.filter(({ name }) => values.site.includes(name))) {
  const home = mkdtempSync(join(tmpdir(), "docent-bench-"));
  const env = { USAGE_FILE: join(home, "usage.json") };
  const usage = () => JSON.parse(readFileSync(env.USAGE_FILE, "utf8"));
  const args = { url: `${server.origin}/${site.start}`, maxPages: Number(values.pages) };
  server.hits.clear();

  // The daemon's whole life counts, its start included.
  const daemon = await startDaemon({ home, env, nodeArgs });
  const { jobId } = await daemon.call("scrape_documentation", args);
  let slowest = 0;
  for (let job = {}; job.status !== "complete"; await sleep(100)) {
    const began = performance.now();
    job = await daemon.job(jobId);
    slowest = Math.max(slowest, performance.now() - began);
    if (job.error) throw new Error(job.error);
  }
  const { pages } = await daemon.scrape(args);
  await daemon.stop();
  const own = usage();

  let baseline = ["", ""];
  if (!values["no-baseline"]) {
    const list = join(home, "files.json");
    writeFileSync(list, JSON.stringify(pages.map(({ url }) => server.fileOf(url))));
    execFileSync(process.execPath, [...nodeArgs, join(import.meta.dirname, "turndown.mjs"), list], { env });
    baseline = [usage().cpu.toFixed(2), (usage().cpu / own.cpu).toFixed(2)];
  }
  const twice = [...server.hits.values()].filter((count) => count > 1).length;
  console.log(
    `| ${[site.name, pages.length, own.cpu.toFixed(2), ...baseline, own.mb.toFixed(0), slowest.toFixed(0), twice].join(" | ")} |`,
  );
  rmSync(home, { recursive: true });
}
server.close();
