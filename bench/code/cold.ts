// The cold index without vectors, beside that of another build. Needs `pnpm build` in both.
// npx tsx bench/code/cold.ts <repository> <the other checkout> [--runs 5]
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { createSandbox, ROOT } from "../../e2e/support/sandbox.ts";
import { median } from "../gateway/measure.ts";
import { row, timed } from "./bridge.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "5" } },
});
const [repository, other] = positionals.map((path) => resolve(path));

async function coldIndex(checkout) {
  const box = createSandbox();
  const milliseconds = await timed(async () => {
    const { code, stderr } = await box.cli(["add", repository], { cli: join(checkout, "dist/docent.js") });
    if (code !== 0) throw new Error(stderr);
  });
  await box.close();
  return milliseconds;
}

const pairs = [];
for (let run = 0; run < Number(values.runs); run++) pairs.push([await coldIndex(ROOT), await coldIndex(other)]);
const ratios = pairs.map(([own, baseline]) => own / baseline);
row("This build, median", `${Math.round(median(pairs.map(([own]) => own)))} ms`);
row("Over the other", `${median(ratios).toFixed(2)} (${ratios.map((ratio) => ratio.toFixed(2)).join(", ")})`);
