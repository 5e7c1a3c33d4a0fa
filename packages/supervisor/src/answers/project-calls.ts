import { CODE_SOURCE } from "@docent/common/api-routes";
import { DocentError } from "@docent/common/errors";
import type { ToolContext, ToolReply } from "@docent/common/tools/definition";
import { OpenApiDaemons } from "../engines/api/openapi-daemons.ts";
import { type ApiCall, ApiReader } from "../engines/api/reader.ts";
import type { EngineContext } from "../engines/engine.ts";
import { type Deadline, withDeadline } from "../supervision/deadline.ts";
import { type Examiner, resolveWorkspace } from "../workspaces/resolve.ts";
import { CodeReader } from "./code-reader.ts";
import { RouteFiles } from "./route-files.ts";

const NO_API = "This project has no spec, and no routes are known from its code. To ask about its code, use `Query`.";

/** What an answer about one project is read from. */
export interface Readers {
  api: ApiReader;
  code: CodeReader;
  deadline: Deadline;
}

type Answer<Data> = (readers: Readers) => Promise<ToolReply<Data>>;

/** The steps that every question about a project shares: find it, bring its routes up to date, and gather the notes. */
export class ProjectCalls {
  readonly daemons: OpenApiDaemons;
  readonly #files: RouteFiles;

  constructor(private readonly engine: EngineContext) {
    this.daemons = new OpenApiDaemons(engine.host);
    this.#files = new RouteFiles(engine.host);
  }

  /** One deadline covers all the requests that a tool call makes of API daemons. */
  inTime<Reply>(name: string, { signal, caller }: ToolContext, work: (call: ApiCall) => Promise<Reply>) {
    const { host } = this.engine;
    return withDeadline(host.config.current.timings.callTimeoutMs, signal, async (deadline) => {
      try {
        return await work({ host, daemons: this.daemons, deadline, caller });
      } catch (error) {
        if (!deadline.expired) throw error;
        const cause = `The daemon of "${name}" did not answer within ${deadline.ms / 1000} s. It may be busy indexing.`;
        throw new DocentError("DAEMON_UNAVAILABLE", cause, { fix: "Try again, or see `docent status`." });
      }
    });
  }

  /** Answers from a project's specs as they are, with no look at its routes. */
  about<Data>(wanted: string, context: ToolContext, answer: Answer<Data>): Promise<ToolReply<Data>> {
    return this.inTime(wanted, context, async (call) => {
      const code = new CodeReader(this.engine, this.#files, context, call.deadline);
      const workspace = await resolveWorkspace(this.engine.workspaces, wanted, context.caller, examiner(call, code));
      const api = await ApiReader.about(workspace, call);
      const reply = await answer({ api, code, deadline: call.deadline });
      return { ...reply, notes: [...new Set([...api.notes, ...(reply.notes ?? []), ...code.notes])] };
    });
  }

  /** Answers from specs and routes. A slow code index is waited for only if there is no answer without it. */
  withRoutes<Data>(wanted: string, context: ToolContext, answer: Answer<Data>, isEmpty?: (data: Data) => boolean) {
    return this.about(wanted, context, async (readers) => {
      const { api, code } = readers;
      await code.refreshRoutes(api.workspace, "brief");
      if (code.isLate) {
        const early = await answer(readers).catch((error) =>
          mayLackRoutes(error) ? undefined : Promise.reject(error),
        );
        if (early && !isEmpty?.(early.data)) return early;
        await code.refreshRoutes(api.workspace, "full");
      }
      const reply = await answer(readers).catch((error) => {
        if (!mayLackRoutes(error) || code.notes.length === 0) throw error;
        throw new DocentError(error.code, [error.message, ...code.notes].join(" "));
      });
      if (!isEmpty?.(reply.data) || !(await lacksApi(api))) return reply;
      return { ...reply, notes: [...(reply.notes ?? []), NO_API] };
    });
  }
}

/** An Intrig project has an API even before its first sync. */
async function lacksApi(api: ApiReader): Promise<boolean> {
  return api.workspace.type === "openapi" && (await api.sources()).sources.length === 0;
}

/** An unknown id or source may be one that the code has. */
function mayLackRoutes(error: unknown): error is DocentError {
  return error instanceof DocentError && (error.code === "RESOURCE_NOT_FOUND" || error.code === "INVALID_INPUT");
}

function examiner(call: ApiCall, code: CodeReader): Examiner {
  const ofSpecs = new Set<string>();
  return {
    async holdsSpecs(candidate) {
      const { sources, notes = [] } = await new ApiReader(candidate, call).sources();
      for (const note of notes) ofSpecs.add(note);
      return sources.some(({ type }) => type !== CODE_SOURCE);
    },
    async holdsRoutes(candidate) {
      const holds = await code.refreshRoutes(candidate, "full");
      if (holds || !code.isLate) return holds;
      const cause = `The code of "${candidate.name}" is still being indexed, and has shown no route so far.`;
      throw new DocentError("DAEMON_UNAVAILABLE", cause, { fix: "Ask again in a moment, or see `docent status`." });
    },
    couldReadCode: () => code.hasAnswered,
    remarks: () => [...ofSpecs, ...code.notes],
  };
}
