import { messageOf } from "@docent/common/errors";
import type { JsonObject } from "@docent/common/json";
import type { Client, Exchange } from "../calls/client.ts";
import { needsLogin, RpcError } from "../calls/failures.ts";
import { describeFailure } from "../calls/network.ts";
import { send } from "../calls/send.ts";
import { DaemonLog } from "../logs/daemon-log.ts";
import { withDeadline } from "../supervision/deadline.ts";
import type { Driver, Instance, StartContext } from "../supervision/driver.ts";
import type { Host } from "../supervision/host.ts";
import { copyId } from "../supervision/ids.ts";
import type { Unit } from "../supervision/unit.ts";
import type { UnitSpec } from "../supervision/units.ts";
import { type CallInFlight, CallsInFlight } from "./calls-in-flight.ts";
import { covers, keyOf } from "./capabilities.ts";
import type { Link, LinkEvents } from "./link.ts";
import type { LiveOffer } from "./offers.ts";

export interface CopyOptions extends Omit<UnitSpec<Link>, "driver"> {
  driver(events: LinkEvents, log: DaemonLog): Driver<Link>;
  /** The one client that it serves, where the server is not shared. */
  owner?: Client;
  /** The client for whose listing it runs, where it serves no one. */
  scoutFor?: Client;
  /** What to tell it that its clients can do, if it starts now. */
  capabilities(): JsonObject;
  /** The resources whose updates clients want. */
  watched(): string[];
  onOffer(offer: LiveOffer): void;
  onResourceUpdated(uri: string): void;
}

/** One supervised copy of a server, and the calls that it is serving. */
export class ServerCopy {
  readonly unit: Unit<Link>;
  /** The capabilities that its last run was told. */
  told: JsonObject = {};
  /** Whether this run has had a tool call, and so may hold state. */
  hasServed = false;
  /** Whether this run has changed its tools since its first call, and so lists what a new run would not. */
  hasChangedTools = false;
  readonly #calls: CallsInFlight;
  readonly #log: DaemonLog;
  #refreshing: Promise<void> | undefined;
  #learning: { key: string; done: Promise<void> } | undefined;
  #stale = false;

  constructor(
    host: Host,
    private readonly options: CopyOptions,
  ) {
    const { id: server, kind, policy, owner } = options;
    const client = owner ?? options.scoutFor;
    const id = client ? copyId(server, client.id) : server;
    this.#log = new DaemonLog(host.paths, server, host.secrets.redactOutputOf(server));
    this.#calls = new CallsInFlight(server, owner);
    const events: LinkEvents = {
      capabilities: () => (this.told = options.capabilities()),
      notification: (method, params) => this.#hear(method, params),
      question: (question, signal) => this.#calls.forward(question, signal),
    };
    const driver = options.driver(events, this.#log);
    this.unit = host.units.add({ id, kind, policy, driver: { start: (context) => this.#start(driver, context) } });
  }

  /** Sends a client's request on. */
  forward(
    method: string,
    params: JsonObject,
    exchange: Exchange,
    repeatable: boolean,
    timeoutMs = this.unit.policy.callTimeoutMs,
  ): Promise<JsonObject> {
    return withDeadline(timeoutMs, exchange.signal, async (deadline) => {
      const call: CallInFlight = { exchange, deadline };
      const onProgress = deadline.extendedBy(exchange.progress, this.unit.policy.progressLimitMs);
      let reached = false;
      // A client's own copy may ask for roots as it starts, so there the call counts from now.
      if (this.options.owner) this.#calls.add(call);
      try {
        return await send(this.unit, { repeatable, deadline }, async (link, signal) => {
          this.#calls.add(call);
          if (this.told.roots) await this.#calls.roots.brief(link, signal);
          reached = true;
          this.hasServed ||= method === "tools/call";
          return await link.request(method, params, { signal, onProgress, capabilities: exchange.capabilities });
        });
      } catch (error) {
        throw error instanceof RpcError ? error.changedBy(this.#log.redact) : error;
      } finally {
        this.#calls.delete(call, reached && deadline.isOver);
      }
    });
  }

  /** Starts it for its lists, and waits briefly. Listings share the wait, and a start that failed is not tried again. */
  learn(): Promise<void> {
    const key = keyOf(this.options.capabilities());
    if (this.#learning?.key !== key) {
      const done = this.unit.ensureRunning(AbortSignal.timeout(this.unit.policy.firstListingMs)).catch(() => {});
      this.#learning = { key, done };
    }
    return this.#learning.done;
  }

  log(line: string): void {
    this.#log.write(line);
  }

  /** Fetches its lists again if it is running. Changes that arrive meanwhile lead to one more fetch. */
  refresh(): Promise<void> {
    this.#stale = true;
    this.#refreshing ??= this.#fetchWhileStale().finally(() => (this.#refreshing = undefined));
    return this.#refreshing;
  }

  async #fetchWhileStale(): Promise<void> {
    while (this.#stale && ["starting", "healthy", "unhealthy"].includes(this.unit.state)) {
      const signal = AbortSignal.timeout(this.unit.policy.callTimeoutMs);
      try {
        const link = await this.unit.whenHealthy(signal);
        this.#stale = false;
        const offer = await link?.fetchOffer(signal);
        if (offer) this.options.onOffer({ offer, told: this.told });
      } catch (error) {
        this.#log.write(`Docent could not fetch its lists: ${messageOf(error)}`);
      }
    }
  }

  /** A client may come while it starts. It then starts once more, since it has served no one yet. */
  async #start(driver: Driver<Link>, context: StartContext): Promise<Instance<Link>> {
    let isDiscarded = false;
    const exited: StartContext["exited"] = (error, clean) => isDiscarded || context.exited(error, clean);
    const first = await this.#startOnce(driver, { ...context, exited });
    if (this.options.kind === "rest" || covers(this.told, this.options.capabilities())) return first;
    isDiscarded = true;
    await first.stop("replace");
    return this.#startOnce(driver, context);
  }

  async #startOnce(driver: Driver<Link>, context: StartContext): Promise<Instance<Link>> {
    const gone = new AbortController();
    const exited: StartContext["exited"] = (error, clean) => {
      gone.abort(error);
      context.exited(error, clean);
    };
    this.#calls.restarted();
    this.hasServed = false;
    this.hasChangedTools = false;
    const instance = await driver.start({ signal: context.signal, exited });
    const learn = async (signal: AbortSignal) => {
      this.options.onOffer({ offer: await instance.link.fetchOffer(signal), told: this.told });
      await instance.link.watch(this.options.watched(), signal).catch(() => {});
    };
    try {
      const { serverStartTimeoutMs } = this.unit.policy;
      await withDeadline(serverStartTimeoutMs, context.signal, (deadline) => deadline.during(gone.signal, learn));
      return instance;
    } catch (error) {
      await instance.stop("kill");
      if (needsLogin(error)) throw error;
      const reason = this.#log.redact(describeFailure(error));
      throw gone.signal.reason ?? this.#log.explain(`It did not list what it offers: ${reason}.`);
    }
  }

  #hear(method: string, params: JsonObject): void {
    this.hasChangedTools ||= this.hasServed && method === "notifications/tools/list_changed";
    if (method.endsWith("/list_changed")) return void this.refresh();
    const exchange = this.#calls.ofSoleClient()[0]?.exchange;
    if (method === "notifications/message") {
      const text = typeof params.data === "string" ? params.data : JSON.stringify(params.data);
      this.#log.write(`${params.level}: ${text}`);
      exchange?.log(params);
    } else if (method === "notifications/elicitation/complete") {
      const client = this.options.owner ?? exchange?.client;
      client?.notify(method, params);
    } else if (method === "notifications/resources/updated") {
      this.options.onResourceUpdated(String(params.uri));
    }
  }
}
