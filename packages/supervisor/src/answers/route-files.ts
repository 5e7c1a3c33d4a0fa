import { existsSync, rmSync } from "node:fs";
import { writeAtomic } from "@docent/common/files";
import type { Caller } from "@docent/common/tools/definition";
import type { Host } from "../supervision/host.ts";
import { routesFileOf, routesFolder } from "../workspaces/specs.ts";
import type { Workspace } from "../workspaces/workspace.ts";

/** The files by which the code index's documents reach the OpenAPI daemon, which reads them like any spec. */
export class RouteFiles {
  /** The version of the document in each file. */
  readonly #versions = new Map<string, string>();

  constructor(private readonly host: Host) {
    rmSync(routesFolder(host), { recursive: true, force: true });
  }

  versionFor(workspace: Workspace, caller: Caller): string | undefined {
    const file = routesFileOf(workspace, this.host, caller);
    return existsSync(file) ? this.#versions.get(file) : undefined;
  }

  write(workspace: Workspace, caller: Caller, version: string, document: object): void {
    if (workspace.closed.aborted) return;
    const file = routesFileOf(workspace, this.host, caller);
    writeAtomic(file, JSON.stringify(document));
    if (!this.#versions.has(file)) workspace.closed.addEventListener("abort", () => this.remove(workspace, caller));
    this.#versions.set(file, version);
  }

  remove(workspace: Workspace, caller: Caller): void {
    const file = routesFileOf(workspace, this.host, caller);
    if (this.#versions.delete(file)) rmSync(file, { force: true });
  }
}
