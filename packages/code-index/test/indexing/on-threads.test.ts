import { join } from "node:path";
import { WorkerPool } from "@docent/common/workers/pool";
import { buildSync } from "esbuild";
import { expect, it, onTestFinished } from "vitest";
import { SKIP } from "../../src/files/exclusions.ts";
import { analyserOn } from "../../src/indexing/on-threads.ts";
import { scratchFolder } from "../support/project.ts";

function analyserOf(script) {
  const entry = join(scratchFolder(), "worker.cjs");
  const contents = `import { serveTasks } from "@docent/common/workers/serve"; ${script}`;
  buildSync({ stdin: { contents, resolveDir: import.meta.dirname }, bundle: true, platform: "node", outfile: entry });
  const pool = new WorkerPool({ entry, maxThreads: 2 });
  onTestFinished(() => pool.close());
  return (key) => analyserOn(pool)({ key, language: "python", bytes: new Uint8Array(1) });
}

it("reads a file that ends its thread as plain text, skips one that does so again, and loses no other", async () => {
  const analyse = analyserOf(`serveTasks({ analyse({ key, language }) {
    if (key === "9" || (key === "7" && language !== "text")) process.exit(1);
    return { facts: language };
  } });`);
  const keys = Array.from({ length: 60 }, (_, at) => String(at));
  const blobs = await Promise.all(keys.map(analyse));
  const expected = keys.map(() => "python");
  expect(blobs.map(({ skipped, facts }) => skipped ?? facts)).toEqual(
    expected.with(7, "text").with(9, SKIP.unreadable),
  );
});

it("fails, and blames no file, when the thread cannot start", async () => {
  await expect(analyserOf('throw new Error("no grammar")')("a")).rejects.toThrow("no grammar");
});
