import { messageOf } from "@docent/common/errors";
import { DaemonLog } from "../logs/daemon-log.ts";
import { inUsersHands, stillRuns } from "../processes/table.ts";
import { ProcessTree } from "../processes/tree.ts";
import type { Driver, Instance, StartContext } from "../supervision/driver.ts";
import type { Host } from "../supervision/host.ts";
import { findDaemon, type Identified, type IntrigProject } from "./identify.ts";
import { launchDaemon } from "./launch.ts";
import { type ApiLink, get, PROBE_ROUTE } from "./rest/http.ts";

const WATCH_MS = 500;
const CRASH_REPORT = /uncaught ?exception|unhandled ?rejection/i;

/** Adopts or starts the Intrig daemon of one project. */
export function intrigDriver(host: Host, id: string, project: IntrigProject): Driver<ApiLink> {
  const { ledger, config } = host;
  const log = new DaemonLog(host.paths, id, host.secrets.redactOutputOf(id));

  function supervise({ file, process: root, link, proven }: Identified, { exited }: StartContext): Instance<ApiLink> {
    const started = ledger.find(root);
    const tree = new ProcessTree(started ?? { root });
    const checkAlive = () => {
      if (stillRuns(root)) return;
      project.registry.scan();
      // A stop deletes the entry. So does an uncaught exception, which only the log tells from one.
      const error = log.explain("It ended unexpectedly.");
      exited(error, !project.registry.holds(file) && !CRASH_REPORT.test(error.logTail ?? ""));
    };
    // Elsewhere each look runs `ps` and holds up every call, so the probes must do.
    const watch = process.platform === "linux" ? setInterval(checkAlive, WATCH_MS).unref() : undefined;
    return {
      link,
      tree,
      pid: root.pid,
      port: link.port,
      isGuarded: () => !proven || inUsersHands(root.pid),
      async probe(signal) {
        log.clean();
        checkAlive();
        await get(link, PROBE_ROUTE, signal).finally(checkAlive);
      },
      async stop(mode) {
        clearInterval(watch);
        const graceMs = mode === "kill" ? 0 : config.current.timings.stopGraceMs;
        if (started) await ledger.end(tree, graceMs);
        else if (mode !== "end" && proven && !inUsersHands(root.pid)) await tree.end(graceMs);
        log.clean();
      },
    };
  }

  return {
    async adopt(context) {
      log.begin();
      const found = await findDaemon(project, config.current.timings, context.signal);
      return found && supervise(found, context);
    },
    async start(context) {
      try {
        return supervise(await launchDaemon(host, project, log, context.signal), context);
      } catch (error) {
        throw log.explain(messageOf(error));
      } finally {
        log.clean();
      }
    },
  };
}
