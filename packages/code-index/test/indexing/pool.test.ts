import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { AnalysisPool } from "../../src/indexing/pool.ts";
import { scratchFolder } from "../support/project.ts";

function poolOf(script) {
  const entry = join(scratchFolder(), "worker.cjs");
  writeFileSync(entry, script);
  const pool = new AnalysisPool(entry);
  onTestFinished(() => pool.close());
  return (key) => pool.analyse({ key, language: "python", bytes: new Uint8Array(1) });
}

it("reads a file that ends its thread as plain text, and loses none of the others", async () => {
  const analyse = poolOf(`const { parentPort } = require("node:worker_threads");
    parentPort.on("message", ({ key, language }) => {
      if (key === "7" && language !== "text") process.exit(1);
      parentPort.postMessage({ key, facts: language });
    });`);
  const keys = Array.from({ length: 60 }, (_, at) => String(at));
  expect(await Promise.all(keys.map(analyse))).toEqual(
    keys.map((key) => ({ key, facts: key === "7" ? "text" : "python" })),
  );
});

it("fails, and blames no file, when the thread cannot start", async () => {
  await expect(poolOf('throw new Error("no grammar")')("a")).rejects.toThrow("no grammar");
});
