import { messageOf } from "@docent/common/errors";
import type { DaemonLog } from "../logs/daemon-log.ts";
import { type Child, type Command, startChild } from "../processes/child.ts";
import { processes } from "../processes/table.ts";
import { Deadline, orAbort } from "./deadline.ts";
import type { Instance, StartContext } from "./driver.ts";
import type { Host } from "./host.ts";

export type Connected<Link> = Pick<Instance<Link>, "link" | "port" | "probe"> & {
  close?(): Promise<void>;
  /** `close` ends its input, which asks it to save its work and exit. */
  endsWithInput?: boolean;
};

/** A child answered the first request with an error. */
export class Refused extends Error {}

/** How long a start that failed waits to hear that the process ended, which explains more than a closed pipe. */
const EXIT_NOTICE_MS = 300;

/** Starts a child process and connects to it. If that fails, nothing of it is left, and the error has its last words. */
export async function startOwned<Link>(
  { ledger, config }: Host,
  log: DaemonLog,
  command: Command,
  { signal, exited }: StartContext,
  connect: (child: Child, signal: AbortSignal) => Promise<Connected<Link>>,
): Promise<Instance<Link>> {
  signal.throwIfAborted();
  const child = await startChild(command, { ledger, log, output: "pipes" });
  const end = (graceful: boolean) => ledger.end(child.tree, graceful ? config.current.timings.stopGraceMs : 0);
  const deadline = new Deadline(config.current.timings.serverStartTimeoutMs, signal);
  const attempt = new AbortController();
  try {
    const died = child.exit.then(({ how }) => Promise.reject(new Error(how)));
    const { close, endsWithInput, ...connected } = await orAbort(
      Promise.race([connect(child, attempt.signal), died]),
      deadline.signal,
    );
    void child.exit.then(({ ok, how }) => exited(log.explain(how), ok));
    return {
      ...connected,
      pid: child.pid,
      tree: child.tree,
      isGuarded: () => child.tree.members().some(({ pid }) => processes.isDebugged(pid)),
      async stop(mode) {
        // Its children can only be traced while it lives, and closing its input may end it.
        child.tree.members();
        void close?.().catch(() => {});
        if (endsWithInput && mode !== "kill")
          await orAbort(child.exit, AbortSignal.timeout(config.current.timings.exitGraceMs)).catch(() => {});
        await end(mode !== "kill");
      },
    };
  } catch (error) {
    attempt.abort();
    const ended = await orAbort(child.exit, AbortSignal.timeout(signal.aborted ? 0 : EXIT_NOTICE_MS)).catch(
      () => undefined,
    );
    await end(!deadline.expired);
    if (deadline.expired) throw log.explain(`It was not ready within ${deadline.ms / 1000} s.`);
    // One that refused has said why, and then only ended with its input.
    throw log.explain(ended && !(error instanceof Refused) ? ended.how : messageOf(error));
  } finally {
    deadline.end();
  }
}
