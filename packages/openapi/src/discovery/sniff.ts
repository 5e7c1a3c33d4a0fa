import { closeSync, openSync, readSync } from "node:fs";
import { MAX_SPEC_BYTES } from "../loading/limits.ts";

const VERSION_KEY = /(?:openapi|swagger)["']?\s{0,40}:\s{0,40}(?:!!str )?["']?v?\d/;
/** At the start of a YAML line, or as a JSON key with a version that a dependency list would hardly hold. */
const TOP_LEVEL_KEY = /^["']?(?:openapi|swagger)["']?\s*:|"openapi"\s*:\s*"?3\b|"swagger"\s*:\s*"?2(\.0)?["\s,]/m;
const OVERLAP = 128;
const chunk = Buffer.allocUnsafeSlow(64 * 1024);

/** `likely` files are reported when they are broken; `possible` ones count only if they parse as a spec. */
export type Likelihood = "no" | "possible" | "likely";

/** Looks for the version key anywhere in a file, without parsing it or holding it in memory. */
export function sniff(path: string, size: number): { likelihood: Likelihood; bytesRead: number } {
  let likelihood: Likelihood = "no";
  let bytesRead = 0;
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    for (let position = 0; position < size && likelihood !== "likely"; position += chunk.length - OVERLAP) {
      // Of a file that is too large to load, the two ends are enough to know whether to say so.
      if (size > MAX_SPEC_BYTES && position > 0) position = Math.max(position, (size - chunk.length) & ~1);
      const bytes = chunk.subarray(0, readSync(file, chunk, 0, chunk.length, position));
      bytesRead += bytes.length;
      const isWide = bytes.subarray(0, 64).includes(0);
      if (!isWide && !bytes.includes("openapi") && !bytes.includes("swagger")) continue;
      // The keys are ASCII, so every encoding spells them alike once all other bytes are dropped.
      const text = bytes.toString("latin1").replace(/[^\t-~]/g, "");
      if (VERSION_KEY.test(text)) likelihood = TOP_LEVEL_KEY.test(text) ? "likely" : "possible";
    }
  } catch {
    // A file that cannot be opened is nobody's spec.
  } finally {
    if (file !== undefined) closeSync(file);
  }
  return { likelihood, bytesRead };
}
