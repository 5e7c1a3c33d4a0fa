import { isDeepStrictEqual } from "node:util";
import { SETTINGS_VARIABLE } from "@docent/common/daemon/settings";
import { currentInstall, entryFile } from "@docent/common/install";
import type { ProjectSpecs } from "@docent/common/settings/api";
import type { Caller } from "@docent/common/tools/definition";
import { embeddingsInForce } from "../../config/in-force.ts";
import type { ApiLink } from "../../intrig/rest/http.ts";
import { DaemonLog } from "../../logs/daemon-log.ts";
import type { Driver, Instance } from "../../supervision/driver.ts";
import type { Host } from "../../supervision/host.ts";
import type { Unit } from "../../supervision/unit.ts";
import type { Workspace } from "../../workspaces/workspace.ts";
import { OpenApiProcess, type ProjectToServe } from "./openapi-process.ts";

type Units = Map<Workspace, { unit: Unit<ApiLink>; settings: unknown }>;

/**
 * The built-in daemon of each workspace. Each is a unit with its own name, log and idle time, but they share one
 * process. A project gets a process of its own if it is large, or if it was being asked when a process failed.
 */
export class OpenApiDaemons {
  readonly #localUnits: Units = new Map();
  /** A team's callers see only committed routes, so they cannot share an index with the user. */
  readonly #remoteUnits: Units = new Map();
  #shared: OpenApiProcess | undefined;

  constructor(private readonly host: Host) {}

  /** The workspace's unit, which is replaced if what it should read has changed. */
  unitFor(workspace: Workspace, places: ProjectSpecs, { remote }: Caller): Unit<ApiLink> {
    const known = remote ? this.#remoteUnits : this.#localUnits;
    const { config, units } = this.host;
    const settings = { places, embeddings: embeddingsInForce(config) };
    const current = known.get(workspace);
    if (current && isDeepStrictEqual(current.settings, settings)) return current.unit;
    if (current) this.#remove(known, workspace);
    else workspace.closed.addEventListener("abort", () => this.#remove(known, workspace));

    const id = workspace.daemonId("openapi");
    // The move to another process takes one retry, even where the user wants none.
    const move = config.current.timings.retries === 0 && { retries: 1 };
    const policy = { stopsWhenIdle: true, callsProtect: false, ...move };
    const unit = units.add({ id, kind: "openapi", driver: this.#driver(id, places), policy });
    known.set(workspace, { unit, settings });
    if (workspace.closed.aborted) this.#remove(known, workspace);
    return unit;
  }

  /** Undefined where the workspace's daemon is not running. */
  portOf(workspace: Workspace): number | undefined {
    return this.#localUnits.get(workspace)?.unit.link?.port ?? this.#remoteUnits.get(workspace)?.unit.link?.port;
  }

  #remove(known: Units, workspace: Workspace): void {
    const current = known.get(workspace);
    if (current) void this.host.units.remove(current.unit);
    known.delete(workspace);
  }

  #driver(id: string, places: ProjectSpecs): Driver<ApiLink> {
    const log = new DaemonLog(this.host.paths, id, this.host.secrets.redact);
    let isLarge = false;
    let isSuspect = false;
    return {
      start: async (context) => {
        const project = { ...context, places, log, onLarge: () => (isLarge = true) };
        const instance = await (isLarge || isSuspect ? this.#serveAlone(project) : this.#serveWithOthers(project));
        isSuspect = false;
        return { ...instance, link: { ...instance.link, onUnanswered: () => (isSuspect = true) } };
      },
    };
  }

  #serveAlone(project: ProjectToServe): Promise<Instance<ApiLink>> {
    return new OpenApiProcess(this.host, this.#command()).serve(project);
  }

  async #serveWithOthers(project: ProjectToServe): Promise<Instance<ApiLink>> {
    const command = this.#command();
    if (!this.#shared?.isOpen || !isDeepStrictEqual(this.#shared.command, command)) {
      this.#shared = new OpenApiProcess(this.host, command);
    }
    try {
      return await this.#shared.serve(project);
    } catch {
      project.signal.throwIfAborted();
      // Another project may have brought the process down. A fault of this one's shows again.
      return this.#serveAlone(project);
    }
  }

  #command() {
    const { config } = this.host;
    const env = { ...config.env, [SETTINGS_VARIABLE]: JSON.stringify({ embeddings: embeddingsInForce(config) }) };
    return { command: currentInstall().node, args: [entryFile("openapi-daemon")], cwd: "/", env };
  }
}
