import { onTestFinished } from "vitest";
import { PostgresStore } from "../../../src/store/postgres/store.ts";

/** A store that closes when the test ends. */
export function openStore(url, instance = "one", analysis = "1") {
  const store = new PostgresStore(url, instance, analysis);
  onTestFinished(() => store.close());
  return store;
}
