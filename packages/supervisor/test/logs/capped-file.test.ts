import { join } from "node:path";
import { expect, test } from "vitest";
import { appendCapped, LOG_CAP_BYTES, readFrom, sizeOf } from "../../src/logs/capped-file.ts";

test("a log stays within its cap and keeps its newest lines", () => {
  const file = join(process.env.DOCENT_HOME, "chatty.log");
  for (let line = 0; line < 100; line++) appendCapped(file, `${"x".repeat(100_000)} ${line}\n`);
  expect(sizeOf(file)).toBeLessThanOrEqual(LOG_CAP_BYTES);
  expect(sizeOf(`${file}.1`)).toBeLessThan(LOG_CAP_BYTES + 200_000);
  expect(readFrom(file, 0).endsWith(" 99\n")).toBe(true);
});
