import type { SearchReply, SourcesReply } from "@docent/common/api-routes";
import { DocentError, messageOf } from "@docent/common/errors";
import type { Host } from "../host.ts";
import type { Unit } from "../supervision/unit.ts";
import { intrigExecutable } from "./intrig/driver.ts";
import type { Project } from "./project.ts";
import { ApiClient } from "./rest/client.ts";
import { builtInDocumentation, intrigDocumentation, intrigIdOf, type Resource } from "./rest/documentation.ts";
import { type ApiLink, SOURCES_ROUTE } from "./rest/http.ts";
import { type SearchRequest, searchDaemon } from "./rest/search.ts";
import { anySources, type Documentation } from "./rest/shapes.ts";

/** Answers one tool call about one project, from Intrig's daemon, the built-in one, or both. */
export class Answers {
  readonly notes: string[] = [];
  readonly #intrig: ApiClient | undefined;
  readonly #hasSpecs: boolean;

  constructor(
    private readonly host: Host,
    readonly project: Project,
    private readonly signal: AbortSignal,
  ) {
    const { path, intrig, synced, configured } = project;
    if (configured?.fault) throw new DocentError("DAEMON_START_FAILED", configured.fault);
    const isSynced = Object.keys(synced).length > 0;
    this.#hasSpecs = isSynced || Object.keys(configured?.specs ?? {}).length > 0;
    const canRun = intrig && path && (!isSynced || project.runningPort !== undefined || intrigExecutable(host, path));
    this.#intrig = canRun ? this.#client(intrig) : undefined;
    if (canRun || !isSynced) return;
    const why = intrig ? "no `intrig` executable is installed" : "this folder was not added with `docent add`";
    this.notes.push(`Served from .intrig/specs by the built-in daemon, without Intrig's hook documentation: ${why}.`);
  }

  async sources(): Promise<SourcesReply & { link?: ApiLink; type: string }> {
    const client = this.#intrig ?? this.#reader();
    const reply = await client.read(SOURCES_ROUTE, anySources);
    return { ...reply, link: client.link, type: projectType(this.project) };
  }

  search(request: SearchRequest): Promise<SearchReply> {
    // Intrig's daemon knows nothing of specs that only the config names.
    const hasOwnSpecs = Object.keys(this.project.configured?.specs ?? {}).length > 0;
    const builtIn = hasOwnSpecs || (this.#hasSpecs && this.host.config.current.intrig.search === "builtin");
    return searchDaemon((!builtIn && this.#intrig) || this.#reader(), request);
  }

  /** For an Intrig project whose specs are on disk: the contract, followed by the daemon's tabs. */
  async documentation(wanted: Resource): Promise<Documentation> {
    const intrig = this.#intrig;
    if (!intrig) return builtInDocumentation(this.#reader(), wanted);
    const byName = async (resource: Resource) => {
      const id = await intrigIdOf(intrig, resource);
      return id === undefined ? undefined : intrigDocumentation(intrig, { type: wanted.type, id });
    };
    const nameOf = ({ method, path, name, source }: Documentation) => {
      return { type: wanted.type, source, id: wanted.type === "endpoint" ? `${method?.toUpperCase()} ${path}` : name };
    };

    let tabs = await intrigDocumentation(intrig, wanted);
    const contract = this.#hasSpecs ? await this.#contract(tabs ? nameOf(tabs) : wanted) : undefined;
    tabs ??= await byName(contract ? nameOf(contract) : wanted);
    if (tabs && contract) {
      const sections = [...contract.tabs, ...tabs.tabs];
      return { ...contract, id: tabs.id === wanted.id ? tabs.id : contract.id, name: tabs.name, tabs: sections };
    }
    const found = tabs ?? contract;
    if (found) return found;
    throw new DocentError(
      "RESOURCE_NOT_FOUND",
      `${this.project.name} has no ${wanted.type} "${wanted.id}". Use \`search\` to find its id.`,
    );
  }

  /** A contract that cannot be had must not cost the daemon's own documentation. */
  async #contract(resource: Resource): Promise<Documentation | undefined> {
    try {
      return await builtInDocumentation(this.#reader(), resource);
    } catch (error) {
      this.signal.throwIfAborted();
      const isAbsent =
        error instanceof DocentError && (error.code === "RESOURCE_NOT_FOUND" || error.code === "INVALID_INPUT");
      if (!isAbsent) this.notes.push(`The synced spec could not be read: ${messageOf(error)}`);
      return undefined;
    }
  }

  #reader(): ApiClient {
    return this.#client(this.project.reader);
  }

  #client(unit: Unit<ApiLink>): ApiClient {
    return new ApiClient(unit, this.host.config.current.timings, this.signal);
  }
}

export function projectType({ registered, intrig }: Project): string {
  return registered?.type ?? (intrig ? "intrig" : "openapi");
}
