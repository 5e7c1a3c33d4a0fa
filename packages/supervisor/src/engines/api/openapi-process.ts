import { randomBytes } from "node:crypto";
import type { Writable } from "node:stream";
import { tryParseJson } from "@docent/common/json";
import { type ApiDaemonCommand, apiDaemonReport, type ProjectSpecs } from "@docent/common/settings/api";
import { splitLines } from "@docent/common/wire/lines";
import { type ApiLink, get, PROBE_ROUTE } from "../../intrig/rest/http.ts";
import { DaemonLog } from "../../logs/daemon-log.ts";
import type { Child, Command } from "../../processes/child.ts";
import { LOOPBACK } from "../../processes/ports.ts";
import { Deadline, orAbort } from "../../supervision/deadline.ts";
import type { Instance, StartContext } from "../../supervision/driver.ts";
import type { Host } from "../../supervision/host.ts";
import { startOwned } from "../../supervision/owned.ts";

/** The log of what concerns no single project, such as a crash. */
const PROCESS_LOG = "docent:openapi";

/** A project that asks to be served. */
export interface ProjectToServe extends StartContext {
  places: ProjectSpecs;
  log: DaemonLog;
  /** Called when it proves too large to share a process. */
  onLarge(): void;
}

interface ServedProject {
  project: ProjectToServe;
  listening(port: number): void;
  failed(error: Error): void;
}

/** One run of the OpenAPI daemon. It serves any number of projects, and ends when the last of them is closed. */
export class OpenApiProcess {
  /** Whether more projects may join it. */
  isOpen = true;
  /** Its projects, by token. */
  readonly #served = new Map<string, ServedProject>();
  readonly #running: Promise<Instance<Writable | null>>;

  constructor(
    private readonly host: Host,
    readonly command: Command,
  ) {
    const log = new DaemonLog(host.paths, PROCESS_LOG, host.secrets.redact);
    // The start belongs to no one project, so none of them can abort it.
    const context = { signal: new AbortController().signal, exited: this.#lose.bind(this) };
    this.#running = startOwned(host, log, command, context, async (child) => this.#connect(child));
    this.#running.catch(context.exited);
  }

  /** Opens a project, and resolves once it is served. */
  async serve(project: ProjectToServe): Promise<Instance<ApiLink>> {
    const token = randomBytes(24).toString("hex");
    const listening = new Promise<number>((resolve, reject) => {
      this.#served.set(token, { project, listening: resolve, failed: reject });
    });
    const deadline = new Deadline(this.host.config.current.timings.serverStartTimeoutMs, project.signal);
    try {
      const opened = Promise.all([
        listening,
        this.#running,
        this.#tell({ type: "open", token, project: project.places }),
      ]);
      const [port, running] = await orAbort(opened, deadline.signal);
      const link = { host: LOOPBACK, port, token };
      return {
        ...running,
        link,
        port,
        sharedBy: () => this.#served.size,
        probe: async (signal) => void (await get(link, PROBE_ROUTE, signal)),
        stop: (mode) => this.#close(token, mode === "kill"),
      };
    } catch (error) {
      await this.#close(token, deadline.expired);
      throw error;
    } finally {
      deadline.end();
    }
  }

  #connect({ stdin, stdout }: Child) {
    stdout?.on("data", splitLines({ line: (line) => this.#hear(line), tooLong() {} }));
    // A broken pipe is followed by the exit, which is reported.
    stdin?.on("error", () => {});
    // Each project is probed on its own port.
    return { link: stdin, probe: async () => {} };
  }

  async #tell(command: ApiDaemonCommand): Promise<void> {
    const running = await this.#running.catch(() => undefined);
    running?.link?.write(`${JSON.stringify(command)}\n`);
  }

  #hear(line: string): void {
    const report = apiDaemonReport.safeParse(tryParseJson(line)).data;
    const served = report && this.#served.get(report.token);
    if (!report || !served) return;
    if (report.type === "listening") served.listening(report.port);
    else if (report.type === "large") this.#makeRoom(report.token, served.project);
    else if (report.type === "failed") served.failed(new Error(`It cannot listen: ${report.text}.`));
    else served.project.log.write(report.text);
  }

  /** A large project keeps a process that it has to itself, and leaves one that it shares. */
  #makeRoom(token: string, project: ProjectToServe): void {
    project.onLarge();
    if (this.#served.size > 1) {
      project.exited(new Error("It moves to a process of its own."), true);
      return;
    }
    this.isOpen = false;
    void this.#tell({ type: "proceed", token });
  }

  /** `isStuck` says that the process no longer answers, so that it is of no use to the other projects either. */
  async #close(token: string, isStuck: boolean): Promise<void> {
    this.#served.delete(token);
    if (this.#served.size > 0 && !isStuck) return this.#tell({ type: "close", token });
    this.isOpen = false;
    const running = await this.#running.catch(() => undefined);
    await running?.stop(isStuck ? "kill" : "end");
  }

  #lose(error: Error, clean = false): void {
    this.isOpen = false;
    for (const { project, failed } of this.#served.values()) {
      project.log.write(error.message);
      project.exited(error, clean);
      failed(error);
    }
  }
}
