import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import type { Registry } from "../intrig/registry/registry.ts";
import { processes } from "../processes/table.ts";
import { StateFile } from "../state-file.ts";
import type { Host } from "../supervision/host.ts";
import { Project } from "./project.ts";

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

/** Every project on the machine: from the config, from Intrig's registry, and those that calls have named. */
export class Projects {
  readonly #byKey = new Map<string, Project>();
  readonly #file;
  #saved = "";
  /** When each registry file that was acted on was written. */
  readonly #seen = new Map<string, number>();
  /** The same for the stale entries of projects that the user removed, which Docent may not delete. */
  readonly #dismissed: Map<string, number>;
  /** How many calls are looking into each place that is not yet known to be a project. */
  readonly #visitors = new Map<Project, number>();

  constructor(
    private readonly host: Host,
    readonly registry: Registry,
  ) {
    this.#file = new StateFile(join(host.paths.state, "projects.json"), remembered);
    const { projects = [], dismissed = {} } = this.#file.read() ?? {};
    this.#dismissed = new Map(Object.entries(dismissed));
    for (const { path, found, registered } of projects) Object.assign(this.#get(path, path), { found, registered });
    this.#followConfig();
    host.config.onChange(() => this.#followConfig());
    registry.onChange(() => this.#followRegistry());
  }

  /** The known projects, with any edit to the config or the registry taken in. */
  list(): Project[] {
    this.host.config.refresh();
    this.registry.scan();
    const isThere = ({ path, configured, registered }: Project) =>
      configured !== undefined || existsSync(path ?? "") || this.registry.holds(registered?.file ?? "");
    return [...this.#byKey.values()].filter((project) => project.isKnown && isThere(project));
  }

  /** The project at exactly this path. A place that is not yet known becomes one if `holdsSpecs` says so. */
  async at(path: string, holdsSpecs: (candidate: Project) => Promise<boolean>): Promise<Project | undefined> {
    const project = this.#get(path, path);
    if (project.isKnown) return project;
    this.#visitors.set(project, (this.#visitors.get(project) ?? 0) + 1);
    try {
      if (!(await holdsSpecs(project))) return undefined;
      project.found = true;
      this.#save();
      return project;
    } finally {
      const left = (this.#visitors.get(project) ?? 1) - 1;
      if (left > 0) this.#visitors.set(project, left);
      else this.#visitors.delete(project);
      this.#dropIfUnknown(project);
    }
  }

  /** Drops a project that the config does not name, unless the user's own Intrig daemon runs for it. */
  async forget(project: Project, signal: AbortSignal): Promise<void> {
    const running = await project.running(signal);
    const daemon = running && processes.get(running.pid);
    if (!project.configured && !(daemon && !this.host.ledger.find(daemon))) {
      project.registered = undefined;
      for (const { path, file, writtenAt } of this.registry.entries)
        if (path === project.path) this.#dismissed.set(file, writtenAt);
    }
    project.found = false;
    this.#dropIfUnknown(project);
    this.#save();
  }

  /** For a project that has left the config. It stays while the registry names it. */
  #release(project: Project): void {
    project.found = false;
    if (!this.registry.holds(project.registered?.file ?? "")) project.registered = undefined;
    this.#dropIfUnknown(project);
    this.#save();
  }

  #dropIfUnknown(project: Project): void {
    if (project.isKnown || this.#visitors.has(project)) return;
    project.close();
    for (const [key, each] of this.#byKey) if (each === project) this.#byKey.delete(key);
  }

  #get(key: string, path: string | undefined): Project {
    const project = this.#byKey.get(key) ?? new Project(path, this.host, this.registry);
    this.#byKey.set(key, project);
    return project;
  }

  #followConfig(): void {
    const { config } = this.host;
    const dropped = new Set([...this.#byKey.values()].filter(({ configured }) => configured));
    const taken = new Set<string>();
    for (const [index, entry] of config.current.projects.entries()) {
      const path = entry.path && config.resolve(entry.path);
      const key = path && !taken.has(path) ? path : `name:${entry.name}`;
      taken.add(key);
      const project = this.#get(key, path);
      project.configured = { ...entry, fault: config.faults.get(`projects.${index}`) };
      dropped.delete(project);
    }
    for (const project of dropped) {
      project.configured = undefined;
      this.#release(project);
    }
  }

  #followRegistry(): void {
    for (const { path, projectName, type, port, file, writtenAt } of this.registry.entries.reverse()) {
      if (this.#seen.get(file) === writtenAt || this.#dismissed.get(file) === writtenAt) continue;
      this.#dismissed.delete(file);
      this.#seen.set(file, writtenAt);
      const project = this.#get(path, path);
      project.registered = { name: projectName, type, port, file };
      // Later, since a driver may be scanning; and once more, for a daemon that registers before it listens.
      for (const delay of [0, 1000]) setTimeout(() => project.intrig?.send({ type: "adopt" }), delay).unref();
    }
    this.#save();
  }

  #save(): void {
    const projects = [...this.#byKey.values()].flatMap(({ path, found, registered }) =>
      path && (found || registered) ? { path, found, registered } : [],
    );
    const state = { projects, dismissed: Object.fromEntries(this.#dismissed) };
    if (this.#saved === JSON.stringify(state)) return;
    this.#saved = JSON.stringify(state);
    this.#file.write(state);
  }
}
