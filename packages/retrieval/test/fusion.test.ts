import { expect, test } from "vitest";
import { fuseRankings } from "../src/fusion.ts";

test("each ranking adds its weight over the rank, once for each id", () => {
  expect(fuseRankings([{ ids: ["a", "a", "b"] }, { ids: ["b", "c"], weight: 0.5 }], 1)).toEqual([
    { id: "b", score: 1 / 3 + 0.25 },
    { id: "a", score: 0.5 },
    { id: "c", score: 0.5 / 3 },
  ]);
});
