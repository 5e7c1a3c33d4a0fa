// Memory with many small API projects in use, on Linux: npx tsx bench/api/memory.ts [MODEL_FOLDER]
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { nurserySpec } from "../../e2e/support/intrig/spec.mjs";
import { createSandbox, textOf } from "../../e2e/support/sandbox.ts";

const model = process.argv[2];

function megabytes(pids, field) {
  const pattern = new RegExp(`^${field}:\\s*(\\d+)`, "m");
  const sizes = pids.map((pid) => Number(pattern.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))[1]));
  return Math.round(sizes.reduce((sum, size) => sum + size) / 1024);
}

async function measure(count) {
  const box = createSandbox(model ? { config: { embeddings: { provider: "static", model } } } : {});
  try {
    const client = await box.connect();
    for (let round = 0; round < 3; round++) {
      for (let index = 0; index < count; index++) {
        if (round === 0) box.write(`api${index}/openapi.json`, nurserySpec());
        const query = { project: `./api${index}`, query: "sow a plant" };
        const text = textOf(await client.callTool({ name: "search", arguments: query }));
        if (!text.includes("sowPlant")) throw new Error(text);
      }
      // The vectors are made in the background.
      await sleep(1000);
    }
    const { pid, daemons, connections } = await box.status();
    const pids = [...new Set([pid, ...[...daemons, ...connections].map((each) => each.pid)])];
    return {
      projects: count,
      processes: pids.length,
      "RSS MB": megabytes(pids, "Rss"),
      "PSS MB": megabytes(pids, "Pss"),
    };
  } finally {
    await box.close();
  }
}

console.table([await measure(1), await measure(40)]);
