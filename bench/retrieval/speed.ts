// Time and memory of the static embedder beside a plain one, each in a process of its own.
// Usage: npx tsx bench/retrieval/speed.ts <float32 model folder> <source folder>
import { execFileSync } from "node:child_process";
import { StaticModel } from "../../packages/retrieval/src/static/model.ts";
import { readChunks } from "./chunks.ts";
import { openPlainModel } from "./plain.ts";

const [folder, sources, contender] = process.argv.slice(2);
const CHUNKS = 10_000;

async function cpuMs(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function heldMegabytes(): number {
  gc();
  gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
}

async function measure() {
  const chunks = readChunks(sources, CHUNKS);
  const before = heldMegabytes();
  let model;
  const open = await cpuMs(() => {
    model = contender === "docent" ? new StaticModel(folder) : openPlainModel(folder);
  });
  const first = await cpuMs(() => model.embed(["list the open orders"]));
  const all = await cpuMs(async () => {
    for (let start = 0; start < chunks.length; start += 100) await model.embed(chunks.slice(start, start + 100));
  });
  const held = heldMegabytes() - before;
  await model.embed(chunks.slice(0, 1));
  return {
    "open, CPU ms": open,
    "open and first vector, CPU ms": open + first,
    "chunks a CPU second": (chunks.length / all) * 1000,
    "held afterwards, MB": held,
  };
}

if (contender) console.log(JSON.stringify(await measure()));
else {
  const [docent, plain] = ["docent", "plain"].map((name) => {
    const command = ["--expose-gc", ...process.execArgv, import.meta.filename, folder, sources, name];
    return JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" }));
  });
  for (const [name, value] of Object.entries<number>(docent)) {
    console.log(`${name}: ${value.toFixed(0)}, plain ${plain[name].toFixed(0)} (${(value / plain[name]).toFixed(2)}x)`);
  }
}
