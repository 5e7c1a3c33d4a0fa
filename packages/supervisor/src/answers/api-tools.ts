import { canonicalPath } from "@docent/common/paths";
import { type Tool, withHandler } from "@docent/common/tools/definition";
import {
  checkEndpoints,
  doctor,
  forget,
  getDocumentation,
  getProject,
  inspect,
  search,
} from "../engines/api/definitions.ts";
import { checkProject } from "../engines/api/doctor.ts";
import { listingTool } from "../engines/api/listing.ts";
import { ApiReader } from "../engines/api/reader.ts";
import { projectReply, searchReply } from "../engines/api/replies.ts";
import type { EngineContext } from "../engines/engine.ts";
import { Workspace } from "../workspaces/workspace.ts";
import { checkReply } from "./check.ts";
import { documentationReply } from "./documentation.ts";
import { ProjectCalls } from "./project-calls.ts";

/** The API engine's tools, which agents call, and its actions, which only commands call. */
export function apiHandlers(engine: EngineContext): Tool[] {
  const { host, workspaces } = engine;
  const calls = new ProjectCalls(engine);

  return [
    listingTool(engine, calls.daemons),
    withHandler(getProject, ({ path }, context) =>
      calls.withRoutes(
        path,
        context,
        ({ api }) => projectReply(api, context.caller),
        ({ sources }) => sources.length === 0,
      ),
    ),
    withHandler(search, (args, context) =>
      calls.withRoutes(
        args.project,
        context,
        ({ api }) => searchReply(api, args),
        ({ total }) => total === 0,
      ),
    ),
    withHandler(getDocumentation, (args, context) =>
      calls.withRoutes(args.project, context, ({ api, code }) => documentationReply(api, code, args)),
    ),
    withHandler(checkEndpoints, ({ project }, context) =>
      calls.about(project, context, (readers) => checkReply(engine, readers, context)),
    ),
    withHandler(inspect, async ({ name, path, url }, context) => {
      const { caller } = context;
      const candidate = new Workspace(path && canonicalPath(path, caller.cwd ?? "/"), host, workspaces.registry);
      candidate.configured = { name, specs: url ? { [name]: { url } } : {}, allowRefs: [] };
      try {
        return await calls.inTime(name, context, (call) => projectReply(new ApiReader(candidate, call), caller));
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
    withHandler(doctor, async (_, context) => {
      // The config's own check reports an entry that cannot be used.
      const usable = workspaces.list().filter(({ configured }) => configured && !configured.fault);
      const checks = await Promise.all(
        usable.map((each) => calls.inTime(each.name, context, (call) => checkProject(each, call))),
      );
      return { text: `${checks.length} projects were checked.`, data: { checks } };
    }),
  ];
}
