import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@docent/common/errors";
import type { Host } from "../../host.ts";
import { DaemonLog } from "../../logs/daemon-log.ts";
import { type Child, findExecutable, startChild } from "../../processes/child.ts";
import { acceptsConnections, freePort } from "../../processes/ports.ts";
import { inUsersHands, processes, stillRuns } from "../../processes/table.ts";
import { ProcessTree } from "../../processes/tree.ts";
import type { RegistryEntry } from "../../registry/entry.ts";
import type { Registry } from "../../registry/registry.ts";
import type { Driver, Instance, StartContext } from "../../supervision/driver.ts";
import { type ApiLink, get, PROBE_ROUTE } from "../rest/http.ts";
import { type Identified, identify } from "./identify.ts";
import { projectPath } from "./on-disk.ts";

const POLL_MS = 40;
/** How long after `daemon up` has exited a start may show no process at all. */
const SPAWN_GRACE_MS = 500;
const WATCH_MS = 500;

/** What is remembered of a project's last registry entry. */
export interface LastSeen {
  port: number;
  file: string;
}

export function intrigExecutable(host: Host, project: string): string | undefined {
  return findExecutable("intrig", projectPath(project, host.config.env.PATH), project);
}

/** Adopts or starts the Intrig daemon of one project. */
export function intrigDriver(
  host: Host,
  registry: Registry,
  id: string,
  project: string,
  lastSeen: () => LastSeen | undefined,
): Driver<ApiLink> {
  const { ledger, config } = host;
  const log = new DaemonLog(host.paths, id, host.secrets.redact);
  const entries = () => {
    registry.scan();
    return registry.entries.filter(({ path }) => path === project);
  };

  async function find(signal: AbortSignal): Promise<Identified | undefined> {
    for (const entry of entries()) {
      const found = await identify(entry, config.current.timings, signal);
      if (found) return found;
    }
    return undefined;
  }

  function supervise({ entry, process: root, link, proven }: Identified, { exited }: StartContext): Instance<ApiLink> {
    const started = ledger.find(root);
    const tree = new ProcessTree(started ?? { root });
    // Every way of ending but SIGKILL deletes the entry.
    const checkAlive = () => {
      if (stillRuns(root)) return;
      registry.scan();
      exited(log.explain("It ended without removing its registry entry."), !registry.holds(entry.file));
    };
    const watch = setInterval(checkAlive, WATCH_MS).unref();
    return {
      link,
      tree,
      pid: root.pid,
      port: link.port,
      isGuarded: () => !proven || inUsersHands(root.pid),
      async probe(signal) {
        log.cap();
        checkAlive();
        await get(link, PROBE_ROUTE, signal).finally(checkAlive);
      },
      async stop(mode) {
        clearInterval(watch);
        const graceMs = mode === "kill" ? 0 : config.current.timings.stopGraceMs;
        if (started) await ledger.end(tree, graceMs);
        else if (mode !== "end" && proven && !inUsersHands(root.pid)) await tree.end(graceMs);
      },
    };
  }

  /** Undefined where the command ended well and left nothing running. */
  async function awaitDaemon(child: Child, signal: AbortSignal): Promise<Identified | undefined> {
    const { startTimeoutMs } = config.current.timings;
    const giveUpAt = performance.now() + startTimeoutMs;
    let ended: { ok: boolean; how: string; at: number } | undefined;
    void child.exit.then((exit) => (ended = { ...exit, at: performance.now() }));
    const canSeeMarks = processes.hasVariable(child.pid, "") !== undefined;
    for (;;) {
      const found = await find(signal);
      if (found && (found.answered || performance.now() > giveUpAt)) return found;
      if (ended && !ended.ok) throw new Error(ended.how);
      const quietFor = ended ? performance.now() - ended.at : 0;
      if (canSeeMarks && quietFor > SPAWN_GRACE_MS && child.tree.members().length === 0) return undefined;
      if (performance.now() > giveUpAt)
        throw new Error(`It did not register and answer within ${startTimeoutMs / 1000} s.`);
      await sleep(POLL_MS, undefined, { signal });
    }
  }

  async function launch(args: string[], signal: AbortSignal): Promise<Identified | undefined> {
    const last = lastSeen();
    // It should register where the project's own `intrig` commands will look for it.
    const temp = last && dirname(dirname(last.file));
    const elsewhere = temp && temp !== config.resolve(config.env.DISCOVERY_DIR ?? config.env.TMPDIR ?? tmpdir());
    const env = {
      ...config.env,
      ...(elsewhere && { DISCOVERY_DIR: temp, TMPDIR: temp }),
      PATH: projectPath(project, config.env.PATH),
      PORT: String(await freePort(last?.port)),
    };
    const child = await startChild({ command: "intrig", args, cwd: project, env }, { ledger, log, output: "file" });
    let found: Identified | undefined;
    try {
      found = await awaitDaemon(child, signal);
      return found;
    } finally {
      const { mark } = child.tree.record;
      const pid = found?.process.pid;
      // The user may have started one at the same moment, and that one stays theirs.
      const isOurs =
        pid && (child.tree.members().some((each) => each.pid === pid) || processes.hasVariable(pid, "") === undefined);
      if (found && isOurs) ledger.add({ root: found.process, mark }, true);
      else await ledger.end(child.tree, 0);
    }
  }

  async function portIsTaken({ hosts, port }: RegistryEntry): Promise<boolean> {
    const accepted = await Promise.all(
      hosts.map((each) => acceptsConnections(each, port, config.current.timings.portProbeMs)),
    );
    return accepted.includes(true);
  }

  return {
    async adopt(context) {
      const found = await find(context.signal);
      return found && supervise(found, context);
    },
    async start(context) {
      if (!intrigExecutable(host, project)) {
        throw new Error(
          `No \`intrig\` is in ${project}/node_modules/.bin or on PATH. Install the project's dependencies.`,
        );
      }
      const [stale] = entries();
      // `daemon up` starts nothing while any program holds the stale entry's port. `run` is what it would start.
      const blocked = stale !== undefined && (await portIsTaken(stale));
      try {
        const found =
          (await launch(["daemon", "up"], context.signal).catch((error) =>
            blocked && !context.signal.aborted ? undefined : Promise.reject(error),
          )) ?? (blocked ? await launch(["run"], context.signal) : undefined);
        if (!found) throw new Error("`intrig daemon up` left no daemon running.");
        return supervise(found, context);
      } catch (error) {
        throw new Error(log.explain(messageOf(error)));
      }
    },
  };
}
