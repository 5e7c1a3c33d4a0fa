import type { SearchReply, SourcesReply } from "@docent/common/api-routes";
import { DocentError } from "@docent/common/errors";
import { contractAndTabs, tabsOnly } from "../../intrig/combined.ts";
import { intrigExecutable } from "../../intrig/on-disk.ts";
import { ApiClient } from "../../intrig/rest/client.ts";
import { builtInDocumentation, type Resource } from "../../intrig/rest/documentation.ts";
import { type ApiLink, SOURCES_ROUTE } from "../../intrig/rest/http.ts";
import { type SearchRequest, searchBuiltIn, searchIntrig } from "../../intrig/rest/search.ts";
import { anySources, type Documentation } from "../../intrig/rest/shapes.ts";
import type { Host } from "../../supervision/host.ts";
import type { Unit } from "../../supervision/unit.ts";
import type { Project } from "../../workspaces/project.ts";

/** Answers one tool call about one project, from Intrig's daemon, the built-in one, or both. */
export class Answers {
  readonly notes: string[] = [];
  #intrig: ApiClient | undefined;
  readonly #isSynced: boolean;
  /** Specs that only the config names, of which Intrig's daemon knows nothing. */
  readonly #ownSpecs: string[];

  private constructor(
    private readonly host: Host,
    readonly project: Project,
    private readonly signal: AbortSignal,
  ) {
    this.#isSynced = Object.keys(project.synced).length > 0;
    this.#ownSpecs = Object.keys(project.configured?.specs ?? {});
  }

  static async about(host: Host, project: Project, signal: AbortSignal): Promise<Answers> {
    if (project.configured?.fault) throw new DocentError("DAEMON_START_FAILED", project.configured.fault);
    const answers = new Answers(host, project, signal);
    await answers.#chooseDaemon();
    return answers;
  }

  async sources(): Promise<SourcesReply & { link?: ApiLink; type: string }> {
    const client = this.#intrig ?? this.#reader();
    const { sources, notes } = await client.read(SOURCES_ROUTE, anySources);
    const hasMore = this.#intrig && this.#ownSpecs.length > 0;
    const read = hasMore ? (await this.#reader().read(SOURCES_ROUTE, anySources)).sources : [];
    const more = read.filter(({ id }) => !sources.some((source) => source.id === id));
    return { sources: [...sources, ...more], notes, link: client.link, type: projectType(this.project) };
  }

  search(request: SearchRequest): Promise<SearchReply> {
    const builtIn =
      this.#ownSpecs.length > 0 || (this.#isSynced && this.host.config.current.intrig.search === "builtin");
    return this.#intrig && !builtIn ? searchIntrig(this.#intrig, request) : searchBuiltIn(this.#reader(), request);
  }

  async documentation(wanted: Resource): Promise<Documentation> {
    const intrig = this.#intrig;
    if (!intrig) return builtInDocumentation(this.#reader(), wanted);
    if (this.#isSynced || this.#ownSpecs.length > 0) return contractAndTabs(intrig, this.#reader(), wanted);
    const found = await tabsOnly(intrig, wanted);
    if (found) return found;
    const text = `${this.project.name} has no ${wanted.type} "${wanted.id.slice(0, 200)}". Use \`search\` to find its id.`;
    throw new DocentError("RESOURCE_NOT_FOUND", text);
  }

  async #chooseDaemon(): Promise<void> {
    const { project, host, signal } = this;
    const { path, intrig, registered } = project;
    // With nothing else to serve a registered project from, the failed start says what is missing.
    const mustRun = registered && !this.#isSynced;
    if (
      intrig &&
      path &&
      (mustRun || intrigExecutable(path, host.config.env.PATH) || (await project.running(signal)))
    ) {
      this.#intrig = this.#client(intrig);
    } else if (intrig || this.#isSynced) {
      const why = intrig ? "no `intrig` executable is installed" : "this folder was not added with `docent add`";
      const from = this.#isSynced ? ".intrig/specs" : "the folder's OpenAPI files";
      this.notes.push(`Served from ${from} by the built-in daemon, without Intrig's hook documentation: ${why}.`);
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
