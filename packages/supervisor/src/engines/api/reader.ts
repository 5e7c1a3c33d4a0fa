import { type OperationsReply, operationsReply, type SearchReply, type SourcesReply } from "@docent/common/api-routes";
import { DocentError, failureText } from "@docent/common/errors";
import type { Caller } from "@docent/common/tools/definition";
import { contractAndTabs, tabsOnly } from "../../intrig/combined.ts";
import { intrigExecutable } from "../../intrig/on-disk.ts";
import { ApiClient } from "../../intrig/rest/client.ts";
import { builtInDocumentation, type Resource, type Wanted } from "../../intrig/rest/documentation.ts";
import { type ApiLink, SOURCES_ROUTE } from "../../intrig/rest/http.ts";
import { readPage, type SearchRequest } from "../../intrig/rest/pages.ts";
import { searchIntrig } from "../../intrig/rest/search.ts";
import { anySources, type Documentation } from "../../intrig/rest/shapes.ts";
import type { Deadline } from "../../supervision/deadline.ts";
import type { Host } from "../../supervision/host.ts";
import { specsOf, type WorkspaceSpecs } from "../../workspaces/specs.ts";
import type { Workspace } from "../../workspaces/workspace.ts";
import type { OpenApiDaemons } from "./openapi-daemons.ts";

/** What the requests of one tool call have in common. */
export interface ApiCall {
  host: Host;
  daemons: OpenApiDaemons;
  deadline: Deadline;
  caller: Caller;
}

const isNotFound = (error: unknown) => error instanceof DocentError && error.code === "RESOURCE_NOT_FOUND";

/** Reads what one tool call needs of one workspace from Intrig's daemon, the built-in one, or both. */
export class ApiReader {
  readonly notes: string[] = [];
  readonly #specs: WorkspaceSpecs;
  #intrig: ApiClient | undefined;

  /** A reader that is made this way asks the built-in daemon alone. */
  constructor(
    readonly workspace: Workspace,
    private readonly call: ApiCall,
  ) {
    this.#specs = specsOf(workspace, call.host, call.caller);
  }

  /** A reader that asks whichever daemons serve the workspace best. */
  static async about(workspace: Workspace, call: ApiCall): Promise<ApiReader> {
    if (workspace.configured?.fault) throw new DocentError("DAEMON_START_FAILED", workspace.configured.fault);
    const reader = new ApiReader(workspace, call);
    await reader.#chooseDaemons();
    return reader;
  }

  async sources(): Promise<SourcesReply & { link?: ApiLink }> {
    const client = this.#intrig ?? this.#builtIn();
    const { sources, notes } = await client.read(SOURCES_ROUTE, anySources);
    if (this.#intrig && this.#specs.hasConfigured) {
      const builtIn = await this.#builtIn().read(SOURCES_ROUTE, anySources);
      const listed = new Set(sources.map(({ id }) => id));
      sources.push(...builtIn.sources.filter(({ id }) => !listed.has(id)));
    }
    return { sources, notes, link: client.link };
  }

  search(request: SearchRequest): Promise<SearchReply> {
    const { hasConfigured, isSynced } = this.#specs;
    const prefersBuiltIn = hasConfigured || (isSynced && this.call.host.config.current.intrig.search === "builtin");
    if (this.#intrig && !prefersBuiltIn) return searchIntrig(this.#intrig, request);
    return readPage(this.#builtIn(), request, 0);
  }

  operations(): Promise<OperationsReply> {
    return this.#builtIn().read("/api/data/operations", operationsReply);
  }

  async documentation({ type, id }: Wanted): Promise<Documentation> {
    const intrig = this.#intrig;
    if (!intrig) return builtInDocumentation(this.#builtIn(), { type, id });
    if (type) return this.#withIntrig(intrig, { type, id });
    // Intrig's routes need a type.
    return this.#withIntrig(intrig, { type: "endpoint", id }).catch((first) => {
      if (!isNotFound(first)) throw first;
      return this.#withIntrig(intrig, { type: "schema", id }).catch((second) => {
        throw isNotFound(second) ? first : second;
      });
    });
  }

  async #withIntrig(intrig: ApiClient, wanted: Resource): Promise<Documentation> {
    if (this.#specs.isSynced || this.#specs.hasConfigured) return contractAndTabs(intrig, this.#builtIn(), wanted);
    const found = await tabsOnly(intrig, wanted);
    if (found) return found;
    const cause = `${this.workspace.name} has no ${wanted.type} "${wanted.id.slice(0, 200)}".`;
    throw new DocentError("RESOURCE_NOT_FOUND", cause, { fix: "Use `search` to find its id." });
  }

  async #chooseDaemons(): Promise<void> {
    const { workspace, call } = this;
    const { isSynced, hasOutside } = this.#specs;
    const absence = workspace.absence();
    if (absence && !(await workspace.runningIntrig(call.deadline.signal))) {
      if (!hasOutside) throw new DocentError("PROJECT_NOT_FOUND", absence.cause, absence);
      this.notes.push(`Only the specs that the config names elsewhere were read. ${failureText(absence)}`);
      return;
    }
    const intrig = workspace.intrigUnit();
    if (intrig && (await this.#shouldAskIntrig())) {
      this.#intrig = new ApiClient(intrig, call.deadline);
    } else if (intrig || isSynced) {
      const why = intrig ? "no `intrig` executable is installed" : "this folder was not added with `docent add`";
      const from = isSynced ? ".intrig/specs" : "the folder's OpenAPI files";
      this.notes.push(`Served from ${from} by the built-in daemon, without Intrig's hook documentation: ${why}.`);
    }
  }

  async #shouldAskIntrig(): Promise<boolean> {
    const { workspace, call } = this;
    // With nothing else to serve a registered project from, the failed start says what is missing.
    if (workspace.registered && !this.#specs.isSynced) return true;
    if (workspace.path && intrigExecutable(workspace.path, call.host.config.env.PATH)) return true;
    return (await workspace.runningIntrig(call.deadline.signal)) !== undefined;
  }

  #builtIn(): ApiClient {
    const { daemons, deadline, caller } = this.call;
    return new ApiClient(daemons.unitFor(this.workspace, this.#specs.places, caller), deadline);
  }
}
