import { type CodePlace, endpointActions, query } from "@docent/code-index/tools";
import type { ApiOperation } from "@docent/common/api-routes";
import { failureOf } from "@docent/common/errors";
import type { ToolContext } from "@docent/common/tools/definition";
import type { EngineContext } from "../engines/engine.ts";
import { globMatcher } from "../globs.ts";
import { type Deadline, orAbort, withDeadline } from "../supervision/deadline.ts";
import { codeOf, type WorkspaceCode } from "../workspaces/repository.ts";
import type { Workspace } from "../workspaces/workspace.ts";
import type { RouteFiles } from "./route-files.ts";

/** An index that was under way before the call gets this share of the usual wait, so that not every call is slow. */
const SHARE_WHILE_INDEXING = 0.1;
/** Once the routes have come, the index is there, and only the first search for callers is slow. That is worth more. */
const SHARE_ONCE_INDEXED = 4;
const LATE = "the code is still being indexed. Ask again in a moment.";

export interface Links {
  handlers: CodePlace[];
  callers: CodePlace[];
  /** Whether all code was examined, so that an empty list means that there is none. */
  complete: boolean;
}

/** Whether to wait until the code index answers, or only for as long as an answer that lacks it can be kept waiting. */
type Patience = "full" | "brief";

type Ask<Data> = (context: ToolContext) => Promise<{ data: Data; notes: string[] }>;

/** Reads what one API tool call needs from the code index. A failure there costs only a note. */
export class CodeReader {
  readonly #notes = new Set<string>();
  /** Why the code index gave no answer to the last request. */
  #obstacle: string | undefined;
  #hasRoutes = false;

  constructor(
    private readonly engine: EngineContext,
    private readonly files: RouteFiles,
    private readonly context: ToolContext,
    private readonly deadline: Deadline,
  ) {}

  get isLate(): boolean {
    return this.#obstacle === LATE;
  }

  get hasAnswered(): boolean {
    return this.#obstacle === undefined;
  }

  get notes(): string[] {
    const lack =
      this.#obstacle && `Routes, handlers and callers from the code may be missing or old: ${this.#obstacle}`;
    return [...this.#notes, ...(lack ? [lack] : [])];
  }

  placesOf(workspace: Workspace): WorkspaceCode {
    return codeOf(workspace, this.engine.workspaces.repositories(), this.context.caller);
  }

  /** Brings the workspace's routes up to date for the OpenAPI daemon, and says whether there are any. */
  async refreshRoutes(workspace: Workspace, patience: Patience): Promise<boolean> {
    const { caller } = this.context;
    const repository = this.placesOf(workspace).routes;
    if (!repository || this.#isDisabled()) this.files.remove(workspace, caller);
    if (!repository) return false;
    const knownVersion = this.files.versionFor(workspace, caller);
    const read = await this.#attempt(patience, (context) =>
      this.engine.ask(endpointActions.document, { repository, knownVersion }, context),
    );
    // Where the code index is silent, the routes that it gave before still answer.
    if (!read) return knownVersion !== undefined;
    this.#hasRoutes = true;
    if (read.document) this.files.write(workspace, caller, read.version, read.document);
    if (read.routes === 0 && !read.complete && this.#isIndexing()) this.#obstacle = LATE;
    return read.routes > 0;
  }

  /** Undefined where there is no code to look in, or the code index does not answer. */
  async links(workspace: Workspace, operation: ApiOperation): Promise<Links | undefined> {
    const { routes, around } = this.placesOf(workspace);
    // A service's folder is relative to the code that its route was read from.
    const repository = operation.service === undefined ? around : routes;
    const hasCode = repository !== undefined || this.engine.workspaces.repositories().length > 0;
    if (!hasCode || this.#obstacle) return undefined;
    return this.#attempt("brief", (context) =>
      this.engine.ask(endpointActions.links, { repository, operation }, context),
    );
  }

  async #attempt<Data extends { complete: boolean }>(patience: Patience, ask: Ask<Data>): Promise<Data | undefined> {
    this.#obstacle = this.#isDisabled() ? `${query.name} is disabled by "disabledTools" in the config.` : undefined;
    if (this.#obstacle) return undefined;
    const resume = this.deadline.pause();
    try {
      const reply = await (patience === "full" ? ask(this.context) : this.#briefly(ask));
      if (!reply) return undefined;
      for (const note of reply.notes) this.#notes.add(note);
      if (!reply.data.complete && reply.notes.length === 0) this.#notes.add("Not all of the code was examined.");
      return reply.data;
    } catch (error) {
      this.context.signal.throwIfAborted();
      const { code, cause } = failureOf(error);
      // A cause may quote any path of this machine.
      this.#obstacle = this.context.caller.remote ? `the code index failed with ${code}.` : `${code}: ${cause}`;
      return undefined;
    } finally {
      resume();
    }
  }

  /** A request that is given up runs on, so that the next call finds its work done. */
  #briefly<Data>(ask: Ask<Data>) {
    const { codeWaitMs } = this.engine.host.config.current.timings;
    const detached = { caller: this.context.caller, signal: new AbortController().signal, progress() {} };
    return withDeadline(codeWaitMs * this.#shareOfWait(), this.context.signal, (wait) =>
      orAbort(ask(detached), wait.signal).catch((error) => {
        if (!wait.expired) throw error;
        this.#obstacle = LATE;
        return undefined;
      }),
    );
  }

  #shareOfWait(): number {
    if (this.#isIndexing()) return SHARE_WHILE_INDEXING;
    return this.#hasRoutes ? SHARE_ONCE_INDEXED : 1;
  }

  #isIndexing(): boolean {
    const { repositories } = this.engine.contents();
    return repositories.some(({ state, filesTotal, error }) => state === "pending" && filesTotal > 0 && !error);
  }

  #isDisabled(): boolean {
    return globMatcher(this.engine.host.config.current.disabledTools)(query.name);
  }
}
