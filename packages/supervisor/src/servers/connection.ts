import { setTimeout as sleep } from "node:timers/promises";
import { DocentError, messageOf } from "@docent/common/errors";
import type { JsonObject } from "@docent/common/json";
import type { Progress } from "@docent/common/tools/definition";
import type { Client, Exchange } from "../calls/client.ts";
import { DaemonLog } from "../logs/daemon-log.ts";
import { processes } from "../processes/table.ts";
import { Deadline, orAbort, whileAll } from "../supervision/deadline.ts";
import type { Driver, StartContext } from "../supervision/driver.ts";
import type { Host } from "../supervision/host.ts";
import type { Lease, Unit } from "../supervision/unit.ts";
import type { UnitSpec } from "../supervision/units.ts";
import { type Call, CallsInFlight } from "./calls-in-flight.ts";
import { type Link, type LinkEvents, NotSent, type Offer, RpcError } from "./link.ts";
import { describeFailure } from "./network.ts";

/** How long a broken call waits for the state machine to learn what became of the server. */
const VERDICT_MS = 1000;

export interface ConnectionOptions extends Omit<UnitSpec<Link>, "driver"> {
  driver(events: LinkEvents, log: DaemonLog): Driver<Link>;
  owner?: Client;
  offersRoots: boolean;
  /** The resources whose updates clients want. */
  watched(): string[];
  onOffer(offer: Offer): void;
  onNotification(method: string, params: JsonObject): void;
}

/** One supervised copy of a server, and the calls that it is serving. */
export class Connection {
  readonly unit: Unit<Link>;
  readonly #calls: CallsInFlight;
  readonly #log: DaemonLog;
  #refreshing: Promise<void> | undefined;
  #stale = false;

  constructor(
    private readonly host: Host,
    private readonly options: ConnectionOptions,
  ) {
    const { id, kind, policy, owner, offersRoots } = options;
    const server = id.replace(/#\d+$/, "");
    this.#log = new DaemonLog(host.paths, server, host.secrets.redact);
    this.#calls = new CallsInFlight(server, owner);
    const events: LinkEvents = {
      offersRoots,
      notification: (method, params) => this.#hear(method, params),
      question: (question, signal) => this.#calls.forward(question, signal),
    };
    const driver = options.driver(events, this.#log);
    this.unit = host.units.add({ id, kind, policy, driver: { start: (context) => this.#start(driver, context) } });
  }

  /** Sends a client's request on. Only one that is `repeatable`, or that provably never left, is sent again. */
  async forward(method: string, params: JsonObject, exchange: Exchange, repeatable: boolean): Promise<JsonObject> {
    const { retries, callTimeoutMs } = { ...this.host.config.current.timings, ...this.options.policy };
    const deadline = new Deadline(callTimeoutMs, exchange.signal);
    const call: Call = { exchange, deadline };
    const onProgress = (update: Progress) => {
      deadline.extend();
      exchange.progress(update);
    };
    let sent = false;
    // From now, since a server of its own may ask for roots as it starts.
    if (this.options.owner) this.#calls.add(call);
    try {
      for (let attempt = 0; ; attempt++) {
        const lease = await this.unit.acquire(deadline.signal);
        this.#calls.add(call);
        try {
          // A write into the pipe of a server that was just killed would have an unknown outcome for nothing.
          const { pid } = this.unit.where;
          if (!repeatable && pid !== undefined && processes.isDying(pid)) throw new NotSent("it is ending");
          const result = await whileAll([deadline.signal, lease.lost], async (signal) => {
            if (this.options.offersRoots) await orAbort(this.#calls.roots.brief(lease.link, signal), signal);
            sent = true;
            return lease.link.request(method, params, { signal, onProgress, capabilities: exchange.capabilities });
          });
          lease.release(true);
          return result;
        } catch (error) {
          lease.release(error instanceof RpcError);
          if (error instanceof RpcError || deadline.signal.aborted) throw error;
          if (error instanceof NotSent) sent = false;
          const cause = await explain(lease, error);
          if (sent && !repeatable) throw this.#unknownOutcome(`${this.unit.id} failed during the call`, cause);
          if (attempt >= retries) throw new DocentError("DAEMON_UNAVAILABLE", cause);
        }
      }
    } catch (error) {
      if (!deadline.expired) throw error;
      const late = `${this.unit.id} did not ${sent ? "answer" : "become ready"} within ${callTimeoutMs / 1000} s`;
      const fix = 'Raise "callTimeoutMs" if it needs longer.';
      throw sent && !repeatable
        ? this.#unknownOutcome(`${late}, so the call timed out`, fix)
        : new DocentError("TIMEOUT", `${late}, so the call timed out. ${fix}`);
    } finally {
      deadline.end();
      this.#calls.delete(call, sent && deadline.signal.aborted);
    }
  }

  /** Fetches its lists again if it is running. Changes that arrive meanwhile lead to one more fetch. */
  refresh(): Promise<void> {
    this.#stale = true;
    this.#refreshing ??= this.#fetchWhileStale().finally(() => (this.#refreshing = undefined));
    return this.#refreshing;
  }

  async #fetchWhileStale(): Promise<void> {
    while (this.#stale && ["starting", "healthy", "unhealthy"].includes(this.unit.state)) {
      const signal = AbortSignal.timeout(this.host.config.current.timings.callTimeoutMs);
      try {
        const link = await this.unit.whenHealthy(signal);
        this.#stale = false;
        const offer = await link?.fetchOffer(signal);
        if (offer) this.options.onOffer(offer);
      } catch (error) {
        this.#log.write(`Docent could not fetch its lists: ${messageOf(error)}`);
      }
    }
  }

  async #start(driver: Driver<Link>, context: StartContext) {
    const gone = new AbortController();
    const exited: StartContext["exited"] = (error, clean) => {
      gone.abort(new Error(error));
      context.exited(error, clean);
    };
    this.#calls.restarted();
    const instance = await driver.start({ signal: context.signal, exited });
    const timeout = AbortSignal.timeout(this.host.config.current.timings.serverStartTimeoutMs);
    try {
      await whileAll([context.signal, gone.signal, timeout], async (signal) => {
        this.options.onOffer(await instance.link.fetchOffer(signal));
        await instance.link.watch(this.options.watched(), signal).catch(() => {});
      });
      return instance;
    } catch (error) {
      await instance.stop("kill");
      throw (
        gone.signal.reason ?? new Error(this.#log.explain(`It did not list what it offers: ${describeFailure(error)}.`))
      );
    }
  }

  #hear(method: string, params: JsonObject): void {
    if (method.endsWith("/list_changed")) return void this.refresh();
    const exchange = this.#calls.ofSoleClient()[0]?.exchange;
    if (method === "notifications/message") {
      this.#log.write(
        `${params.level}: ${typeof params.data === "string" ? params.data : JSON.stringify(params.data)}`,
      );
      exchange?.log(params);
    } else if (method === "notifications/elicitation/complete")
      (this.options.owner ?? exchange?.client)?.notify(method, params);
    else this.options.onNotification(method, params);
  }

  #unknownOutcome(what: string, more: string): DocentError {
    return new DocentError(
      "OUTCOME_UNKNOWN",
      `${what}. Its outcome is unknown: it may have taken effect, and it was not repeated. Check before you call again. ${more}`,
    );
  }
}

async function explain({ lost }: Lease<Link>, error: unknown): Promise<string> {
  await sleep(VERDICT_MS, undefined, { signal: lost }).catch(() => {});
  return lost.aborted ? messageOf(lost.reason) : `The request failed: ${describeFailure(error)}.`;
}
