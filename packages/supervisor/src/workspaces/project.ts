import { dirname, join } from "node:path";
import { shortHash } from "@docent/common/paths";
import { embeddingsInForce } from "../config/in-force.ts";
import type { ProjectConfig } from "../config/schema.ts";
import { builtInApiDriver, type ReaderSettings } from "../engines/api/builtin-driver.ts";
import { intrigDriver } from "../intrig/driver.ts";
import { findDaemon, type LastSeen } from "../intrig/identify.ts";
import { hasIntrigConfig, syncedSpecs } from "../intrig/on-disk.ts";
import type { Registry } from "../intrig/registry/registry.ts";
import type { ApiLink } from "../intrig/rest/http.ts";
import { processes } from "../processes/table.ts";
import type { Driver } from "../supervision/driver.ts";
import type { Host } from "../supervision/host.ts";
import type { Unit } from "../supervision/unit.ts";
import { defaultName, isFile } from "./naming.ts";
import { projectRoot } from "./root.ts";

/** A listing does not wait long on a port that is silent. */
const QUICK_LOOK_MS = 500;

export interface Registration extends LastSeen {
  name: string;
  type?: string;
}

/** One API project, and the daemons that answer for it. */
export class Project {
  configured: (ProjectConfig & { fault?: string }) | undefined;
  registered: Registration | undefined;
  /** A call named it, and it held specs. */
  found = false;
  #intrig: Unit<ApiLink> | undefined;
  #reader: { unit: Unit<ApiLink>; settings: string } | undefined;
  #fileRoot: string | undefined;
  readonly #defaultName: string;

  constructor(
    /** Absent for a project made only of URLs. */
    readonly path: string | undefined,
    private readonly host: Host,
    private readonly registry: Registry,
  ) {
    this.#defaultName = path ? defaultName(path) : "";
  }

  get name(): string {
    return this.configured?.name ?? this.registered?.name ?? this.#defaultName;
  }

  get isKnown(): boolean {
    return this.configured !== undefined || this.registered !== undefined || this.found;
  }

  /** Only a folder that was added or that is in the registry may run its `intrig`. */
  get intrig(): Unit<ApiLink> | undefined {
    const { path, host, registry } = this;
    if (!path || !(this.registered || (this.configured && hasIntrigConfig(path)))) return undefined;
    this.#intrig ??= this.#addUnit("intrig", false, (id) =>
      intrigDriver(host, id, { path, registry, lastSeen: () => this.registered }),
    );
    return this.#intrig;
  }

  /** The Intrig daemon that runs now, whether or not it has been adopted yet. */
  async running(signal: AbortSignal): Promise<{ pid: number; port: number } | undefined> {
    const { path, registry, registered, host } = this;
    const { pid, port } = this.#intrig?.where ?? {};
    if (pid !== undefined && port !== undefined && processes.get(pid)) return { pid, port };
    if (!path || !registered) return undefined;
    const { timings } = host.config.current;
    const quick = { ...timings, probeTimeoutMs: Math.min(timings.probeTimeoutMs, QUICK_LOOK_MS) };
    const found = await findDaemon({ path, registry, lastSeen: () => registered }, quick, signal);
    return found && { pid: found.process.pid, port: found.link.port };
  }

  get synced(): Record<string, { url: string }> {
    return this.path && !isFile(this.path) ? syncedSpecs(this.path) : {};
  }

  /** The built-in daemon, replaced if what it should read has changed. */
  get reader(): Unit<ApiLink> {
    const settings = this.#readerSettings();
    if (this.#reader?.settings !== JSON.stringify(settings)) {
      this.dropReader();
      const unit = this.#addUnit("openapi", true, (id) => builtInApiDriver(this.host, id, settings));
      this.#reader = { unit, settings: JSON.stringify(settings) };
    }
    return this.#reader.unit;
  }

  /** The built-in daemon's link, if it is running. */
  get readerLink(): ApiLink | undefined {
    return this.#reader?.unit.link;
  }

  dropReader(): void {
    if (this.#reader) void this.host.units.remove(this.#reader.unit);
    this.#reader = undefined;
  }

  close(): void {
    this.dropReader();
    if (this.#intrig) void this.host.units.remove(this.#intrig);
    this.#intrig = undefined;
  }

  #addUnit(kind: string, stopsWhenIdle: boolean, driver: (id: string) => Driver<ApiLink>): Unit<ApiLink> {
    const { units } = this.host;
    const plain = `${kind}:${this.name}`;
    const id = units.list().some((unit) => unit.id === plain)
      ? `${plain}-${shortHash(this.path ?? "").slice(-4)}`
      : plain;
    return units.add({ id, kind, driver: driver(id), policy: { stopsWhenIdle, callsProtect: false } });
  }

  /** Looked for once, since the settings are compared on every call. */
  #rootAbove(file: string): string {
    this.#fileRoot ??= projectRoot(dirname(file)) ?? dirname(file);
    return this.#fileRoot;
  }

  #readerSettings(): ReaderSettings {
    const { path, configured, synced } = this;
    const { config } = this.host;
    const root = path && isFile(path) ? this.#rootAbove(path) : path;
    const isUrl = (text: string) => /^https?:\/\//i.test(text);
    const locate = (text: string) =>
      isUrl(text) ? text : config.resolve(root && !/^[~/]/.test(text) ? join(root, text) : text);
    const named = Object.entries(configured?.specs ?? {}).map(
      ([id, spec]) => [id, { ...spec, url: locate(spec.url) }] as const,
    );
    const firstFile = named.map(([, { url }]) => url).find((url) => !isUrl(url));
    return {
      root: root ?? (firstFile && dirname(firstFile)),
      discover: Object.keys(synced).length > 0 ? undefined : path,
      specs: { ...synced, ...Object.fromEntries(named) },
      allowRefs: (configured?.allowRefs ?? []).map(locate),
      embeddings: embeddingsInForce(config),
    };
  }
}
