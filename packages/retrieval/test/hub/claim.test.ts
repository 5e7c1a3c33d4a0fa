import { readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Claim } from "../../src/hub/claim.ts";
import { scratchFolder } from "../support/scratch.ts";

test("a claim that is no longer renewed is taken over with its files, though its process lives", () => {
  const home = scratchFolder();
  const frozen = Claim.take(home, 60_000);
  writeFileSync(join(frozen.folder, "part"), "");
  expect(Claim.take(home, 60_000)).toBeUndefined();
  utimesSync(frozen.folder, 1, 1);
  const next = Claim.take(home, 60_000);
  expect(readdirSync(next.folder)).toEqual(["part"]);
  expect(frozen.renew()).toBe(false);
  frozen.release();
  expect(next.renew()).toBe(true);
});
