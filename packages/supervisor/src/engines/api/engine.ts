import { toolNamed } from "@docent/common/tools/definition";
import type { Engine } from "../engine.ts";
import { doctor, forget, getDocumentation, getProject, inspect, listProjects, search } from "./definitions.ts";
import { apiHandlers } from "./handlers.ts";

export const apiEngine: Engine = {
  name: "api",
  tools: [listProjects, getProject, search, getDocumentation],
  actions: [inspect, forget, doctor],
  open(engine) {
    const tools = apiHandlers(engine);
    return { call: ({ name }, args, context) => toolNamed(tools, name).call(args, context) };
  },
};
