import { onTestFinished } from "vitest";
import { createSandbox } from "./sandbox.ts";

/** A sandbox that closes when the test ends. */
export function sandbox(options) {
  const box = createSandbox(options);
  onTestFinished(() => box.close());
  return box;
}
