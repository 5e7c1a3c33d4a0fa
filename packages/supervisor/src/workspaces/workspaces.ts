import { existsSync } from "node:fs";
import { join } from "node:path";
import type { RepositoryConfig } from "@docent/common/settings/code";
import { StateFile } from "@docent/common/state-file";
import type { Caller } from "@docent/common/tools/definition";
import * as z from "zod";
import { repositoriesInForce } from "../config/in-force.ts";
import type { Registry } from "../intrig/registry/registry.ts";
import { processes } from "../processes/table.ts";
import type { Host } from "../supervision/host.ts";
import { Workspace } from "./workspace.ts";

const remembered = z.object({
  projects: z.array(
    z.object({
      path: z.string(),
      found: z.boolean(),
      registered: z
        .object({ name: z.string(), type: z.string().optional(), port: z.number(), file: z.string() })
        .optional(),
    }),
  ),
  dismissed: z.record(z.string(), z.number()).default({}),
});

/** Looks into a place that is not yet known to be a workspace. */
export type HoldsApi = (candidate: Workspace) => Promise<boolean>;

/** Every workspace on the machine: from the config, from Intrig's registry, and those that calls have named. */
export class Workspaces {
  readonly #byKey = new Map<string, Workspace>();
  readonly #file;
  /** When each registry file that was acted on was written. */
  readonly #seen = new Map<string, number>();
  /** The same for the stale entries of projects that the user removed, which Docent may not delete. */
  readonly #dismissed: Map<string, number>;
  /** How many calls are looking into each place that is not yet known to be a workspace. */
  readonly #visitors = new Map<Workspace, number>();

  constructor(
    private readonly host: Host,
    readonly registry: Registry,
  ) {
    this.#file = new StateFile(join(host.paths.state, "projects.json"), remembered);
    const { projects = [], dismissed = {} } = this.#file.readCache() ?? {};
    this.#dismissed = new Map(Object.entries(dismissed));
    for (const { path, found, registered } of projects) {
      const workspace = this.#get(path, path);
      workspace.found = found;
      workspace.registered = registered;
    }
    this.#followConfig();
    host.config.onChange(() => this.#followConfig());
    registry.onChange(() => this.#followRegistry());
  }

  /** Takes in any edit to the config or the registry. */
  refresh(): void {
    this.host.config.refresh();
    this.registry.scan();
  }

  /** The known workspaces. A remote caller sees only the configured ones. */
  list(caller?: Caller): Workspace[] {
    this.refresh();
    return [...this.#byKey.values()].filter((workspace) => {
      if (workspace.configured) return true;
      if (caller?.remote || !workspace.isKnown) return false;
      return existsSync(workspace.path ?? "") || this.#isInRegistry(workspace);
    });
  }

  /** The repositories that the config gives `Query`. Their names mean the same to the API tools. */
  repositories(): RepositoryConfig[] {
    return repositoriesInForce(this.host.config);
  }

  /** The workspace of a repository that is read through the code index alone. It is not listed as a project. */
  ofRepository(name: string): Workspace {
    const workspace = this.#get(`repository:${name}`, undefined);
    workspace.repository = name;
    return workspace;
  }

  /** The workspace at exactly this path. A place that is not yet known becomes one if `holdsApi` says so. */
  async at(path: string, holdsApi: HoldsApi): Promise<Workspace | undefined> {
    const workspace = this.#get(path, path);
    if (workspace.isKnown) return workspace;
    this.#visitors.set(workspace, (this.#visitors.get(workspace) ?? 0) + 1);
    try {
      if (!(await holdsApi(workspace))) return undefined;
      workspace.found = true;
      this.#save();
      return workspace;
    } finally {
      const left = (this.#visitors.get(workspace) ?? 1) - 1;
      if (left > 0) this.#visitors.set(workspace, left);
      else this.#visitors.delete(workspace);
      this.#dropIfUnknown(workspace);
    }
  }

  /** Drops a workspace that the config does not name, unless the user's own Intrig daemon runs for it. */
  async forget(workspace: Workspace, signal: AbortSignal): Promise<void> {
    const running = await workspace.runningIntrig(signal);
    const daemon = running && processes.get(running.pid);
    const isUsersDaemon = daemon && !this.host.ledger.find(daemon);
    if (!workspace.configured && !isUsersDaemon) {
      workspace.registered = undefined;
      for (const { path, file, writtenAt } of this.registry.entries)
        if (path === workspace.path) this.#dismissed.set(file, writtenAt);
    }
    workspace.found = false;
    this.#dropIfUnknown(workspace);
    this.#save();
  }

  #isInRegistry({ registered }: Workspace): boolean {
    return registered !== undefined && this.registry.holds(registered.file);
  }

  #dropIfUnknown(workspace: Workspace): void {
    if (workspace.isKnown || this.#visitors.has(workspace)) return;
    workspace.close();
    for (const [key, each] of this.#byKey) if (each === workspace) this.#byKey.delete(key);
  }

  #get(key: string, path: string | undefined): Workspace {
    const workspace = this.#byKey.get(key) ?? new Workspace(path, this.host, this.registry);
    this.#byKey.set(key, workspace);
    return workspace;
  }

  #followConfig(): void {
    const { config } = this.host;
    const removed = new Set([...this.#byKey.values()].filter(({ configured }) => configured));
    const taken = new Set<string>();
    for (const [index, entry] of config.current.projects.entries()) {
      const path = entry.path && config.resolve(entry.path);
      const key = path && !taken.has(path) ? path : `name:${entry.name}`;
      taken.add(key);
      const workspace = this.#get(key, path);
      workspace.configured = { ...entry, fault: config.faults.get(`projects.${index}`) };
      removed.delete(workspace);
    }
    const repositories = new Set(this.repositories().map(({ name }) => name));
    for (const each of this.#byKey.values()) {
      if (each.repository !== undefined && !repositories.has(each.repository)) this.#dropIfUnknown(each);
    }
    // One that has left the config stays only while the registry names it.
    for (const workspace of removed) {
      workspace.configured = undefined;
      workspace.found = false;
      if (!this.#isInRegistry(workspace)) workspace.registered = undefined;
      this.#dropIfUnknown(workspace);
      this.#save();
    }
  }

  #followRegistry(): void {
    for (const { path, projectName, type, port, file, writtenAt } of this.registry.entries.reverse()) {
      if (this.#seen.get(file) === writtenAt || this.#dismissed.get(file) === writtenAt) continue;
      this.#dismissed.delete(file);
      this.#seen.set(file, writtenAt);
      const workspace = this.#get(path, path);
      workspace.registered = { name: projectName, type, port, file };
      // Later, since a driver may be scanning; and once more, for a daemon that registers before it listens.
      for (const delay of [0, 1000]) setTimeout(() => workspace.intrigUnit()?.send({ type: "adopt" }), delay).unref();
    }
    this.#save();
  }

  #save(): void {
    const projects = [...this.#byKey.values()].flatMap(({ path, found, registered }) =>
      path && (found || registered) ? { path, found, registered } : [],
    );
    this.#file.writeCache({ projects, dismissed: Object.fromEntries(this.#dismissed) });
  }
}
