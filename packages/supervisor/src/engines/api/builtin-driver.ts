import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { SETTINGS_VARIABLE } from "@docent/common/daemon/settings";
import { entryFile } from "@docent/common/install";
import type { ApiDaemonSettings } from "@docent/common/settings/api";
import { type ApiLink, get, PROBE_ROUTE } from "../../intrig/rest/http.ts";
import { DaemonLog } from "../../logs/daemon-log.ts";
import { logLines } from "../../processes/child.ts";
import { freePort, LOOPBACK } from "../../processes/ports.ts";
import type { Driver } from "../../supervision/driver.ts";
import type { Host } from "../../supervision/host.ts";
import { startOwned } from "../../supervision/owned.ts";

export type ReaderSettings = Omit<ApiDaemonSettings, "port" | "token">;

/** Runs the built-in API daemon for one project. */
export function builtInApiDriver(host: Host, id: string, settings: ReaderSettings): Driver<ApiLink> {
  const log = new DaemonLog(host.paths, id, host.secrets.redact);
  return {
    async start(context) {
      const link = { host: LOOPBACK, port: await freePort(), token: randomBytes(24).toString("hex") };
      const env = { ...host.config.env, [SETTINGS_VARIABLE]: JSON.stringify({ ...settings, ...link }) };
      const command = { command: process.execPath, args: [entryFile("openapi-daemon")], cwd: "/", env };
      return startOwned(host, log, command, context, async ({ stdout }, signal) => {
        // Its first output says that it listens.
        if (stdout) await once(stdout, "data", { signal });
        void logLines(stdout, log);
        return { link, port: link.port, probe: async (signal) => void (await get(link, PROBE_ROUTE, signal)) };
      });
    },
  };
}
