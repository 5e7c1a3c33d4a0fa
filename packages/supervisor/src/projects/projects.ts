import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { Host } from "../host.ts";
import type { Registry } from "../registry/registry.ts";
import { StateFile } from "../state-file.ts";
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
});

/** Every project on the machine: from the config, from Intrig's registry, and those that calls have named. */
export class Projects {
  readonly #byKey = new Map<string, Project>();
  readonly #file;
  #saved = "";
  /** When each registry file that was acted on was written. */
  readonly #seen = new Map<string, number>();

  constructor(
    private readonly host: Host,
    readonly registry: Registry,
  ) {
    this.#file = new StateFile(join(host.paths.state, "projects.json"), remembered);
    for (const { path, found, registered } of this.#file.read()?.projects ?? [])
      Object.assign(this.at(path), { found, registered });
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

  /** The project at exactly this path, which is not listed until it is known to be one. */
  at(path: string): Project {
    return this.#get(path, path);
  }

  markFound(project: Project): void {
    project.found = true;
    this.#save();
  }

  /** Drops what was remembered. A project that the config or the registry still names stays. */
  forget(project: Project): void {
    project.found = false;
    if (!this.registry.holds(project.registered?.file ?? "")) project.registered = undefined;
    if (!project.isKnown) {
      project.close();
      for (const [key, each] of this.#byKey) if (each === project) this.#byKey.delete(key);
    }
    this.#save();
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
      this.forget(project);
    }
  }

  #followRegistry(): void {
    for (const { path, projectName, type, port, file, writtenAt } of this.registry.entries.reverse()) {
      if (this.#seen.get(file) === writtenAt) continue;
      this.#seen.set(file, writtenAt);
      const project = this.at(path);
      project.registered = { name: projectName, type: type ?? undefined, port, file };
      // Later, since a driver may be scanning; and once more, for a daemon that registers before it listens.
      for (const delay of [0, 1000]) setTimeout(() => project.intrig?.send({ type: "adopt" }), delay).unref();
    }
    this.#save();
  }

  #save(): void {
    const projects = [...this.#byKey.values()].flatMap(({ path, found, registered }) =>
      path && (found || registered) ? { path, found, registered } : [],
    );
    if (this.#saved === JSON.stringify(projects)) return;
    this.#saved = JSON.stringify(projects);
    this.#file.write({ projects });
  }
}
