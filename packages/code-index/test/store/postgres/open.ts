import { onTestFinished } from "vitest";
import { PostgresStore } from "../../../src/store/postgres/store.ts";

/** A store that closes when the test ends. */
export function openStore(url, instance = "one") {
  const store = new PostgresStore(url, instance);
  onTestFinished(() => store.close());
  return store;
}
