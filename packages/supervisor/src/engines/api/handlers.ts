import type { DaemonReport } from "@docent/common/daemon/report";
import { DocentError } from "@docent/common/errors";
import { type Tool, type ToolContext, type ToolReply, withHandler } from "@docent/common/tools/definition";
import { Deadline } from "../../supervision/deadline.ts";
import type { Host } from "../../supervision/host.ts";
import type { Project } from "../../workspaces/project.ts";
import type { Projects } from "../../workspaces/projects.ts";
import { resolveProject, visibleTo } from "../../workspaces/resolve.ts";
import { Answers, projectType } from "./answers.ts";
import { getDocumentation, getProject, listProjects, MAX_RESULTS, search } from "./definitions.ts";
import { formatDocumentation, formatProject, formatProjects, formatResults, relatedTypesOf } from "./format.ts";

export type Knowledge = () => Required<Pick<DaemonReport, "repositories" | "sites">>;

/** The four API tools. */
export function apiTools(host: Host, projects: Projects, knowledge: Knowledge): Tool[] {
  async function about<Data>(
    wanted: string,
    { caller, signal }: ToolContext,
    answer: (answers: Answers) => Promise<ToolReply<Data>>,
  ) {
    const deadline = new Deadline(host.config.current.timings.callTimeoutMs, signal);
    const answersFor = (project: Project) => Answers.about(host, project, deadline.signal);
    try {
      const holdsSpecs = async (project: Project) => (await (await answersFor(project)).sources()).sources.length > 0;
      const answers = await answersFor(await resolveProject(projects, wanted, caller, holdsSpecs));
      const reply = await answer(answers);
      return { ...reply, notes: [...answers.notes, ...(reply.notes ?? [])] };
    } catch (error) {
      if (!deadline.expired) throw error;
      const text = `The daemon of "${wanted}" did not answer within ${deadline.ms / 1000} s. It may be busy indexing: try again, or see \`docent status\`.`;
      throw new DocentError("DAEMON_UNAVAILABLE", text);
    } finally {
      deadline.end();
    }
  }

  return [
    withHandler(listProjects, async (_, { caller, signal }) => {
      const listed = visibleTo(caller, projects).map(async (project) => {
        const port = (await project.running(signal))?.port ?? project.readerLink?.port;
        const shown = caller.remote
          ? { path: "", port: 0 }
          : { path: project.path ?? "", port: port ?? project.registered?.port ?? 0 };
        return { projectName: project.name, ...shown, running: port !== undefined, type: projectType(project) };
      });
      const { repositories, sites } = knowledge();
      const configured = new Set(host.config.current.repositories.map(({ name }) => name));
      const data = {
        projects: await Promise.all(listed),
        repositories: repositories
          .filter(({ name }) => !caller.remote || configured.has(name))
          .map(({ name, location, branch, state }) => ({
            name,
            location: caller.remote ? undefined : location,
            branch,
            state,
          })),
        sites,
      };
      return { text: formatProjects(data), data };
    }),

    withHandler(getProject, ({ path }, context) =>
      about(path, context, async (answers) => {
        const { sources, notes, link, type } = await answers.sources();
        const { name, path = "" } = answers.project;
        const url = link ? `http://${link.token ? link.host : "localhost"}:${link.port}` : "";
        const shown = context.caller.remote ? { path: "", url: "", port: 0 } : { path, url, port: link?.port ?? 0 };
        const data = { projectName: name, ...shown, type, sources };
        return { text: formatProject(data), data, notes };
      }),
    ),

    withHandler(search, ({ project, query, type, source, limit }, context) =>
      about(project, context, async (answers) => {
        const filter = type === "endpoint" ? "rest" : type;
        const found = await answers.search({
          query,
          type: filter,
          source,
          limit: Math.min(Math.floor(limit), MAX_RESULTS),
        });
        const results = found.data.map((hit) => ({
          ...hit,
          type: hit.type === "rest" ? ("endpoint" as const) : hit.type,
        }));
        const data = { results, total: found.total, query };
        const capped =
          limit > MAX_RESULTS && found.total > MAX_RESULTS ? [`A search returns at most ${MAX_RESULTS} results.`] : [];
        return { text: formatResults(data), data, notes: [...(found.notes ?? []), ...capped] };
      }),
    ),

    withHandler(getDocumentation, ({ project, type, id }, context) =>
      about(project, context, async (answers) => {
        const found = await answers.documentation({ type, id });
        const documentation = formatDocumentation(found);
        const { name, source = "", method, path, relatedEndpoints, notes } = found;
        const route = type === "endpoint" && { method: method?.toUpperCase(), path };
        const data = {
          id: found.id,
          name,
          type,
          source,
          ...route,
          documentation,
          relatedTypes: relatedTypesOf(found),
          relatedEndpoints,
        };
        return { text: documentation, data, notes };
      }),
    ),
  ];
}
