import { CALLER_KEY, type DaemonReport, REPORT_METHOD } from "@docent/common/daemon/report";
import { SETTINGS_VARIABLE } from "@docent/common/daemon/settings";
import { currentInstall, entryFile } from "@docent/common/install";
import type { JsonObject } from "@docent/common/json";
import { isRepeatable, parseArguments, type ToolContext, type ToolDefinition } from "@docent/common/tools/definition";
import { isUnavailable } from "../calls/failures.ts";
import { send } from "../calls/send.ts";
import type { ConfigStore } from "../config/store.ts";
import { DaemonLog } from "../logs/daemon-log.ts";
import type { Command } from "../processes/child.ts";
import type { Link, LinkEvents } from "../servers/link.ts";
import { stdioDriver } from "../servers/stdio-driver.ts";
import { withDeadline } from "../supervision/deadline.ts";
import { failingDriver } from "../supervision/driver.ts";
import type { Unit } from "../supervision/unit.ts";
import type { EngineContext } from "./engine.ts";

const WAKE_CHECK_MS = 1000;

/** How a daemon is run under the present config. A change to any of this replaces the daemon. */
export interface Launch {
  /** Its file in `src/entries`. */
  entry: string;
  settings: object;
  /** Variables that it reads once, as it starts. */
  env?: NodeJS.ProcessEnv;
  /** What is wrong with its part of the config. It is then not started. */
  fault?: string;
  /** It starts without waiting for a call. */
  hasWork?: boolean;
}

/** The daemon of an engine that speaks MCP on its stdio. It stays up while it reports that it is busy. */
export class EngineDaemon {
  #launch: Launch;
  #unit: Unit<Link>;
  #wokenFor: number | undefined;

  constructor(
    private readonly context: EngineContext,
    private readonly id: string,
    launchOf: (config: ConfigStore) => Launch,
    /** What the daemon may ask of the supervisor, by method. */
    private readonly answers: Record<string, (params: unknown, signal: AbortSignal) => Promise<JsonObject>> = {},
  ) {
    const { config } = context.host;
    this.#launch = launchOf(config);
    this.#unit = this.#createUnit();
    config.onChange(() => this.#follow(launchOf(config)));
    setInterval(() => this.#wakeIfDue(), WAKE_CHECK_MS).unref();
  }

  get report(): DaemonReport {
    return this.context.reports.of(this.id);
  }

  /** Bad arguments are refused without a start. Unknown ones are passed on, so that the daemon can remark on them. */
  async call(definition: ToolDefinition, args: JsonObject, context: ToolContext): Promise<JsonObject> {
    parseArguments(definition, args);
    const params = { name: definition.name, arguments: args, _meta: { [CALLER_KEY]: context.caller } };
    return this.request("tools/call", params, isRepeatable(definition.annotations), context);
  }

  async request(method: string, params: JsonObject, repeatable: boolean, context: ToolContext): Promise<JsonObject> {
    const unit = this.#unit;
    try {
      return await withDeadline(unit.policy.callTimeoutMs, context.signal, (deadline) => {
        const onProgress = deadline.extendedBy(context.progress);
        return send(unit, { repeatable, deadline }, (link, signal) =>
          link.request(method, params, { signal, onProgress }),
        );
      });
    } catch (error) {
      const wasReplaced = unit !== this.#unit && isUnavailable(error);
      if (wasReplaced) return this.request(method, params, repeatable, context);
      throw error;
    }
  }

  #follow(launch: Launch): void {
    if (JSON.stringify(launch) === JSON.stringify(this.#launch)) return;
    void this.context.host.units.remove(this.#unit);
    this.#launch = launch;
    this.#unit = this.#createUnit();
  }

  #createUnit(): Unit<Link> {
    const { host } = this.context;
    const { entry, settings, env, fault, hasWork } = this.#launch;
    const command = (): Command => ({
      command: currentInstall().node,
      args: [entryFile(entry)],
      cwd: "/",
      env: { ...host.config.env, ...env, [SETTINGS_VARIABLE]: JSON.stringify(settings) },
    });
    const events: LinkEvents = {
      capabilities: () => ({}),
      ownQuestions: Object.keys(this.answers),
      question: ({ method, params }, signal) =>
        this.answers[method]?.(params, signal) ?? Promise.reject(new Error("An engine cannot ask a client.")),
      notification: (method, params) => {
        if (unit === this.#unit) this.#hear(method, params);
      },
    };
    const log = new DaemonLog(host.paths, this.id, host.secrets.redact);
    const unit: Unit<Link> = host.units.add({
      id: this.id,
      kind: this.id.replace("docent:", ""),
      driver: fault ? failingDriver(fault) : stdioDriver(host, log, command, events),
      policy: { stopsWhenIdle: true, callsProtect: false },
    });
    unit.send({ type: "pin", pinned: hasWork || this.report.busy });
    return unit;
  }

  #hear(method: string, params: JsonObject): void {
    if (method === "notifications/resources/updated") this.context.resourceUpdated(String(params.uri));
    if (method !== REPORT_METHOD) return;
    this.context.reports.take(this.id, params);
    this.#unit.send({ type: "pin", pinned: this.report.busy });
    this.context.contentsChanged();
  }

  /** Starts a stopped daemon whose scheduled work is due. Its next report lets it go idle again. */
  #wakeIfDue(): void {
    const { wakeAt } = this.report;
    const isDue = wakeAt !== undefined && wakeAt <= Date.now() && wakeAt !== this.#wokenFor;
    if (!isDue || this.#unit.state !== "stopped") return;
    this.#wokenFor = wakeAt;
    this.#unit.send({ type: "pin", pinned: true });
  }
}
