import { setTimeout as sleep } from "node:timers/promises";
import { DocentError } from "@docent/common/errors";
import { lockHolder, tryLock, unlock } from "../processes/lock.ts";
import { paths } from "./supervisor-client.ts";

const POLL_MS = 20;
const PATIENCE_MS = 30_000;

/** Runs `edit` while no other command edits the user's files. It must read them itself, and wait for nothing. */
export async function withEditLock<T>(edit: () => T): Promise<T> {
  const giveUpAt = performance.now() + PATIENCE_MS;
  while (!tryLock(paths, "edit")) {
    if (performance.now() > giveUpAt) {
      const cause = `Another docent command (pid ${lockHolder(paths, "edit")?.pid}) is editing the config.`;
      throw new DocentError("TIMEOUT", cause, { fix: "Resume or end it, and run this again." });
    }
    await sleep(POLL_MS);
  }
  try {
    return edit();
  } finally {
    unlock(paths, "edit");
  }
}
