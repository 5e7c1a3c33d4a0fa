import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { statOf } from "@docent/common/file-stamp";
import { currentInstall, entryFile, type Install, installAt, isNewer } from "@docent/common/install";
import { newestInstall } from "@docent/common/launch/records";
import { type Paths, shortHash } from "@docent/common/paths";
import { healthOf, socketRequest } from "./socket-request.ts";

const UPDATE_CHECK_MS = 1000;
const POLL_MS = 25;
/** How long a command waits for a busy supervisor to hand over, before it uses that one after all. */
const COMMAND_WAIT_MS = 1000;

/** A hash that changes with any of an install's bundles. Undefined where the install cannot run. */
export function buildOf(install: Install): string | undefined {
  const entry = entryFile("docent", install);
  if (!statOf(entry)) return undefined;
  const files = readdirSync(dirname(entry)).map((name) => {
    const stats = statOf(join(dirname(entry), name));
    return [name, stats?.size, stats?.mtimeMs];
  });
  return shortHash(JSON.stringify([install.root, installAt(install.root, install.node)?.version, files]));
}

/** Calls back once this install has been updated in place, and its files have stopped changing. */
export function onUpdateInPlace(running: string | undefined, updated: () => void): void {
  let lastSeen = running;
  setInterval(() => {
    const build = buildOf(currentInstall());
    if (build !== undefined && build !== running && build === lastSeen) updated();
    lastSeen = build;
  }, UPDATE_CHECK_MS);
}

/** Whether a bridge from `install` shows that this supervisor is not the newest. */
export function isOutdatedBy(paths: Paths, install: Install, isForeground: boolean): boolean {
  const { root, version } = currentInstall();
  if (install.root === root && install.version === version) return false;
  const newest = newestInstall(paths, install);
  // Whoever runs a supervisor in a terminal has chosen that copy.
  return isNewer(newest.version, version) || (newest.root !== root && !isForeground);
}

/** Asks a supervisor that is not the newest install to hand over, so that a command does not run on old code. */
export async function replaceIfOutdated(paths: Paths): Promise<void> {
  const running = await healthOf(paths);
  if (!running || running.foreground || running.build === buildOf(newestInstall(paths))) return;
  await socketRequest(paths, "/shutdown", { body: { reason: "upgrade" } }).catch(() => {});
  const giveUpAt = performance.now() + COMMAND_WAIT_MS;
  while (performance.now() < giveUpAt && (await healthOf(paths))?.pid === running.pid) await sleep(POLL_MS);
}
