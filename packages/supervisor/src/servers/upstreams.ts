import { EventEmitter } from "node:events";
import { REPORT_METHOD, type RepositoryStatus } from "@docent/common/daemon/report";
import type { JsonObject } from "@docent/common/json";
import type { Client } from "../calls/client.ts";
import { repositoriesInForce } from "../config/in-force.ts";
import type { Host } from "../supervision/host.ts";
import { Reports } from "./reports.ts";
import { CODE_ID, SCRAPER_ID, upstreamSpecs } from "./specs.ts";
import { Subscriptions } from "./subscriptions.ts";
import { fingerprintOf, Upstream, type UpstreamEvents } from "./upstream.ts";

const WAKE_CHECK_MS = 1000;

/** Keeps the set of servers in step with the config. Emits `change` when what they offer may differ. */
export class Upstreams extends EventEmitter<{ change: [] }> {
  readonly reports: Reports;
  readonly subscriptions = new Subscriptions();
  #byId = new Map<string, Upstream>();
  readonly #woken = new Map<string, number>();
  readonly #events: UpstreamEvents = {
    offerChanged: () => this.emit("change"),
    successor: ({ id }) => this.get(id),
    watched: ({ id }, owner) => this.subscriptions.urisOn(id, owner),
    notification: (upstream, method, params, owner) => this.#hear(upstream, method, params, owner),
  };

  constructor(private readonly host: Host) {
    super();
    this.reports = new Reports(host.paths);
    this.#follow();
    host.config.onChange(() => this.#follow());
    setInterval(() => this.#wake(), WAKE_CHECK_MS).unref();
  }

  list(): Upstream[] {
    return [...this.#byId.values()];
  }

  get(id: string): Upstream | undefined {
    return this.#byId.get(id);
  }

  /** What is indexed and scraped, as last reported. A repository that was just configured shows at once. */
  knowledge() {
    const { repositories = [] } = this.reports.of(CODE_ID);
    const { sites = [], jobs = [] } = this.reports.of(SCRAPER_ID);
    const unreported = repositoriesInForce(this.host.config)
      .filter(({ name }) => !repositories.some((known) => known.name === name))
      .map(({ name, path, url = "" }): RepositoryStatus => {
        return {
          name,
          location: path ?? url.replace(/\/\/[^/]*@/, "//"),
          state: "pending",
          filesDone: 0,
          filesTotal: 0,
        };
      });
    return { repositories: [...repositories, ...unreported], sites, jobs };
  }

  #follow(): void {
    const before = this.#byId;
    this.#byId = new Map();
    const specs = upstreamSpecs(this.host);
    for (const old of before.values()) {
      const spec = specs.find(({ id }) => id === old.id);
      if (spec && fingerprintOf(spec) === old.fingerprint) continue;
      old.close(!spec);
      before.delete(old.id);
    }
    for (const spec of specs) {
      const upstream = before.get(spec.id) ?? new Upstream(this.host, spec, this.#events);
      this.#byId.set(spec.id, upstream);
      if (!spec.builtIn || before.has(spec.id)) continue;
      const hasRepositories = spec.id === CODE_ID && this.host.config.current.repositories.length > 0;
      upstream.setBusy(hasRepositories || this.reports.of(spec.id).busy);
    }
    this.emit("change");
  }

  #hear(upstream: Upstream, method: string, params: JsonObject, owner: Client | undefined): void {
    if (method === "notifications/resources/updated") this.subscriptions.announce(upstream.id, params, owner);
    if (method !== REPORT_METHOD || !upstream.spec.builtIn || this.get(upstream.id) !== upstream) return;
    this.reports.take(upstream.id, params);
    upstream.setBusy(this.reports.of(upstream.id).busy);
  }

  /** Starts a stopped daemon whose scheduled work is due. Its next report lets it go idle again. */
  #wake(): void {
    for (const upstream of this.list()) {
      const { wakeAt } = this.reports.of(upstream.id);
      if (
        !wakeAt ||
        wakeAt > Date.now() ||
        wakeAt === this.#woken.get(upstream.id) ||
        upstream.unit.state !== "stopped"
      )
        continue;
      this.#woken.set(upstream.id, wakeAt);
      upstream.setBusy(true);
    }
  }
}
