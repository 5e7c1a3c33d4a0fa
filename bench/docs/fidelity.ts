// Usage: fidelity.ts <data folder> [--site NAME]... [--pages N] [--general] [--disguise] [--alone] [--faults N]
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { startDaemon } from "../../packages/scraper/test/support/daemon.ts";
import { scorePage } from "./score.ts";
import { serve } from "./serve.ts";
import { SITES } from "./sites.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    site: { type: "string", multiple: true },
    pages: { type: "string", default: "150" },
    /** Without the generator rules. */
    general: { type: "boolean", default: false },
    /** Without landmarks or meaningful names in the HTML. */
    disguise: { type: "boolean", default: false },
    /** Each page is scraped again as a site of one page, so that nothing repeats. */
    alone: { type: "boolean", default: false },
    faults: { type: "string", default: "0" },
  },
});
const MEASURES = ["code", "headings", "words", "tables", "furniture"];
// The scorer's DOM needs minutes for the few pages that repeat a whole site.
const LARGEST_SCORED = 1.5e6;

const home = mkdtempSync(join(tmpdir(), "docent-bench-"));
const server = await serve(positionals[0], values);
const daemon = await startDaemon({ home, docs: { generatorRules: !values.general } });
const sums = () => Object.fromEntries(MEASURES.map((measure) => [measure, { total: 0, faults: 0 }]));
const overall = sums();

function printRow(name, pages, counts) {
  const cells = MEASURES.map((measure) => {
    const { total, faults } = counts[measure];
    const share = measure === "furniture" ? faults / total : 1 - faults / total;
    return total === 0 ? "none" : `${(share * 100).toFixed(1)}% of ${total}`;
  });
  console.log(`| ${[name, pages, ...cells].join(" | ")} |`);
}

async function scraped(site) {
  const job = await daemon.scrape({ url: `${server.origin}/${site.start}`, maxPages: Number(values.pages) });
  if (job.error) throw new Error(job.error);
  if (values.faults !== "0")
    for (const { url, reason } of job.skipped.slice(0, 3)) console.log("    skipped", url.split("/").pop(), reason);
  if (!values.alone) return job.pages;
  const pages = [];
  for (const { url } of job.pages)
    pages.push((await daemon.scrape({ url, maxPages: 1 })).pages[0] ?? { url, body: "" });
  return pages;
}

console.log(`| Site | Pages | Code | Headings | Words | Tables | Furniture leaked |\n|${"---|".repeat(7)}`);
let allPages = 0;
for (const site of SITES.filter(({ name }) => values.site?.includes(name) ?? true)) {
  const counts = sums();
  const faults = [];
  let scored = 0;
  for (const { url, body } of await scraped(site)) {
    const html = readFileSync(server.fileOf(url), "utf8");
    const score = html.length < LARGEST_SCORED ? scorePage(html, body, site) : undefined;
    if (!score) continue;
    scored++;
    for (const measure of MEASURES) {
      const { total, faults: found } = score[measure];
      for (const sum of [counts[measure], overall[measure]])
        Object.assign(sum, { total: sum.total + total, faults: sum.faults + found.length });
      if (found.length > 0) faults.push({ measure, page: url.split("/").slice(-2).join("/"), found });
    }
  }
  allPages += scored;
  printRow(`${site.name} (${site.generator})`, scored, counts);
  for (const measure of MEASURES) {
    const worst = faults.filter((fault) => fault.measure === measure).sort((a, b) => b.found.length - a.found.length);
    for (const { page, found } of worst.slice(0, Number(values.faults))) {
      console.log(
        `    ${measure} ${page} ${found.length}: ${JSON.stringify(found.slice(0, 14).join(" ~ ")).slice(0, 170)}`,
      );
    }
  }
}
printRow("All", allPages, overall);

await daemon.stop();
server.close();
rmSync(home, { recursive: true });
