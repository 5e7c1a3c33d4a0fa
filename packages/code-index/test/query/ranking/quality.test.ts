import { cpSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { expect, it } from "vitest";
import { scratchFolder } from "../../support/project.ts";
import { startService } from "../../support/service.ts";
import { GROUPS } from "./labels.ts";

const gain = (place: number) => 1 / Math.log2(place + 2);
const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

it("keeps its NDCG@10 on a real library", async () => {
  const library = scratchFolder();
  cpSync(dirname(createRequire(import.meta.url).resolve("undici")), library, { recursive: true });
  const { ask } = await startService();
  for (const { kind, floor, queries } of GROUPS) {
    const scores: number[] = [];
    for (const [query, ...wanted] of queries) {
      const { files } = await ask(library, query, { intent: "search" });
      const places = wanted.map((path) => files.indexOf(`lib/${path}`)).filter((place) => place >= 0);
      scores.push(sum(places.map(gain)) / sum(wanted.map((_, place) => gain(place))));
    }
    expect.soft(sum(scores) / scores.length, kind).toBeGreaterThan(floor);
  }
});
