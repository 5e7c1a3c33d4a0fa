import { DocentError } from "@docent/common/errors";
import { canonicalPath } from "@docent/common/paths";
import { type Tool, type ToolContext, type ToolReply, withHandler } from "@docent/common/tools/definition";
import { withDeadline } from "../../supervision/deadline.ts";
import { resolveWorkspace } from "../../workspaces/resolve.ts";
import { Workspace } from "../../workspaces/workspace.ts";
import type { EngineContext } from "../engine.ts";
import { doctor, forget, getDocumentation, getProject, inspect, search } from "./definitions.ts";
import { checkProject } from "./doctor.ts";
import { listingTool } from "./listing.ts";
import { OpenApiDaemons } from "./openapi-daemons.ts";
import { type ApiCall, ApiReader } from "./reader.ts";
import { documentationReply, projectReply, searchReply } from "./replies.ts";

/** The API engine's tools, which agents call, and its actions, which only commands call. */
export function apiHandlers(engine: EngineContext): Tool[] {
  const { host, workspaces } = engine;
  const daemons = new OpenApiDaemons(host);

  /** One deadline covers all the requests that a tool call takes. */
  function inTime<Reply>(name: string, signal: AbortSignal, work: (call: ApiCall) => Promise<Reply>) {
    return withDeadline(host.config.current.timings.callTimeoutMs, signal, async (deadline) => {
      try {
        return await work({ host, daemons, deadline });
      } catch (error) {
        if (!deadline.expired) throw error;
        const cause = `The daemon of "${name}" did not answer within ${deadline.ms / 1000} s. It may be busy indexing.`;
        throw new DocentError("DAEMON_UNAVAILABLE", cause, { fix: "Try again, or see `docent status`." });
      }
    });
  }

  function about<Data>(wanted: string, context: ToolContext, answer: (reader: ApiReader) => Promise<ToolReply<Data>>) {
    return inTime(wanted, context.signal, async (call) => {
      const workspace = await resolveWorkspace(workspaces, wanted, context.caller, async (candidate) => {
        const { sources } = await new ApiReader(candidate, call).sources();
        return sources.length > 0;
      });
      const reader = await ApiReader.about(workspace, call);
      const reply = await answer(reader);
      return { ...reply, notes: [...reader.notes, ...(reply.notes ?? [])] };
    });
  }

  return [
    listingTool(engine, daemons),
    withHandler(getProject, ({ path }, context) => about(path, context, (each) => projectReply(each, context.caller))),
    withHandler(search, (args, context) => about(args.project, context, (each) => searchReply(each, args))),
    withHandler(getDocumentation, (args, context) =>
      about(args.project, context, (each) => documentationReply(each, args)),
    ),
    withHandler(inspect, async ({ name, path, url }, { caller, signal }) => {
      const candidate = new Workspace(path && canonicalPath(path, caller.cwd ?? "/"), host, workspaces.registry);
      candidate.configured = { name, specs: url ? { [name]: { url } } : {}, allowRefs: [] };
      try {
        return await inTime(name, signal, (call) => projectReply(new ApiReader(candidate, call), caller));
      } finally {
        candidate.close();
      }
    }),
    withHandler(forget, async ({ name, byPath }, { caller, signal }) => {
      const path = canonicalPath(name, caller.cwd ?? "/");
      const named = workspaces.list().filter((each) => (byPath ? each.path === path : each.name === name));
      for (const workspace of named) await workspaces.forget(workspace, signal);
      const kept = named.filter(({ isKnown }) => isKnown).length;
      return { text: `${kept} of ${named.length} were kept.`, data: { forgotten: named.length - kept, kept } };
    }),
    withHandler(doctor, async (_, { signal }) => {
      // The config's own check reports an entry that cannot be used.
      const usable = workspaces.list().filter(({ configured }) => configured && !configured.fault);
      const checks = await Promise.all(
        usable.map((each) => inTime(each.name, signal, (call) => checkProject(each, call))),
      );
      return { text: `${checks.length} projects were checked.`, data: { checks } };
    }),
  ];
}
