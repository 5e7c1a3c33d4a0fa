import { randomUUID } from "node:crypto";
import { accessSync, constants } from "node:fs";
import { dirname } from "node:path";
import { type Failure, systemCode } from "@docent/common/errors";
import { isFile } from "@docent/common/files";
import { shortHash } from "@docent/common/paths";
import type { ProjectConfig } from "../config/schema.ts";
import { intrigDriver } from "../intrig/driver.ts";
import { findDaemon, type IntrigProject, type LastSeen } from "../intrig/identify.ts";
import { hasIntrigConfig } from "../intrig/on-disk.ts";
import type { Registry } from "../intrig/registry/registry.ts";
import type { ApiLink } from "../intrig/rest/http.ts";
import { processes } from "../processes/table.ts";
import type { Host } from "../supervision/host.ts";
import type { Unit } from "../supervision/unit.ts";
import { defaultName } from "./naming.ts";
import { projectRoot } from "./root.ts";

/** A listing does not wait long on a port that is silent. */
const QUICK_LOOK_MS = 500;

export interface Registration extends LastSeen {
  name: string;
  type?: string;
}

/** A folder, a spec file or a set of URLs that questions are asked about. Tools and the config call it a project. */
export class Workspace {
  /** Its entry in the config. `fault` says why that entry cannot be used. */
  configured: (ProjectConfig & { fault?: string }) | undefined;
  /** Its last entry in Intrig's registry. */
  registered: Registration | undefined;
  /** A call named it, and it held specs or routes. */
  found = false;
  /** Set where it stands for a configured repository that has no folder which the caller may read. */
  repository: string | undefined;
  readonly id = randomUUID();
  readonly #closing = new AbortController();
  /** Aborts once the workspace is dropped, so that an engine can let go of what it holds for it. */
  readonly closed = this.#closing.signal;
  readonly #defaultName: string;
  #intrig: Unit<ApiLink> | undefined;
  #rootAboveFile: string | undefined;

  constructor(
    /** Absent for a workspace made only of URLs. */
    readonly path: string | undefined,
    private readonly host: Host,
    private readonly registry: Registry,
  ) {
    this.#defaultName = path ? defaultName(path) : "";
  }

  get name(): string {
    return this.configured?.name ?? this.registered?.name ?? this.repository ?? this.#defaultName;
  }

  /** Intrig's generator, such as `react`, or else the kind of daemon that serves it. */
  get type(): string {
    return this.registered?.type ?? (this.mayRunIntrig ? "intrig" : "openapi");
  }

  get isKnown(): boolean {
    return this.configured !== undefined || this.registered !== undefined || this.found;
  }

  /** Only a folder that was added or that is in the registry may run its `intrig`. */
  get mayRunIntrig(): boolean {
    if (!this.path) return false;
    return this.registered !== undefined || (this.configured !== undefined && hasIntrigConfig(this.path));
  }

  /** Its folder. That of a spec file is the root of the project that holds the file. */
  folder(): string | undefined {
    const { path } = this;
    if (!path || !isFile(path)) return path;
    this.#rootAboveFile ??= projectRoot(dirname(path)) ?? dirname(path);
    return this.#rootAboveFile;
  }

  /** Why its folder or file cannot be read, if it cannot. */
  absence(): Failure | undefined {
    const { name, path } = this;
    try {
      if (path) accessSync(path, constants.R_OK);
      return undefined;
    } catch (error) {
      const state = systemCode(error) === "EACCES" ? "cannot be read" : "is gone";
      const fix = `Restore it, or run \`docent remove ${name}\` and add the project from its new place.`;
      return { cause: `The folder or file of "${name}" ${state}: ${path}.`, fix };
    }
  }

  /** An id for one of its daemons. The plain one, such as `openapi:shop`, is kept for the configured "shop". */
  daemonId(kind: string): string {
    const { units, config } = this.host;
    const plain = `${kind}:${this.name}`;
    const isReserved = !this.configured && config.current.projects.some(({ name }) => name === this.name);
    const isTaken = isReserved || units.list().some(({ id }) => id === plain);
    return isTaken ? `${plain}-${shortHash(this.path ?? "").slice(-4)}` : plain;
  }

  /** The unit of its Intrig daemon, which is made on first use. Undefined where it may not run one. */
  intrigUnit(): Unit<ApiLink> | undefined {
    const project = this.#intrigProject();
    if (!project || this.#intrig) return project && this.#intrig;
    const id = this.daemonId("intrig");
    const driver = intrigDriver(this.host, id, project);
    const policy = { stopsWhenIdle: false, callsProtect: false };
    this.#intrig = this.host.units.add({ id, kind: "intrig", driver, policy });
    return this.#intrig;
  }

  /** The Intrig daemon that runs now, whether or not it has been adopted yet. */
  async runningIntrig(signal: AbortSignal): Promise<{ pid: number; port: number } | undefined> {
    const { pid, port } = this.#intrig?.where ?? {};
    if (pid !== undefined && port !== undefined && processes.get(pid)) return { pid, port };
    const project = this.registered && this.#intrigProject();
    if (!project) return undefined;
    const { timings } = this.host.config.current;
    const quick = { ...timings, probeTimeoutMs: Math.min(timings.probeTimeoutMs, QUICK_LOOK_MS) };
    const found = await findDaemon(project, quick, signal);
    return found && { pid: found.process.pid, port: found.link.port };
  }

  close(): void {
    this.#closing.abort();
    if (this.#intrig) void this.host.units.remove(this.#intrig);
  }

  #intrigProject(): IntrigProject | undefined {
    const { path, registry } = this;
    return path && this.mayRunIntrig ? { path, registry, lastSeen: () => this.registered } : undefined;
  }
}
