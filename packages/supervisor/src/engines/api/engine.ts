import { toolNamed } from "@docent/common/tools/definition";
import type { Engine } from "../engine.ts";
import { getDocumentation, getProject, listProjects, search } from "./definitions.ts";
import { apiTools } from "./handlers.ts";

export const apiEngine: Engine = {
  name: "api",
  tools: [listProjects, getProject, search, getDocumentation],
  actions: [],
  open({ host, projects, contents }) {
    const tools = apiTools(host, projects, contents);
    return { call: ({ name }, args, context) => toolNamed(tools, name).call(args, context) };
  },
};
