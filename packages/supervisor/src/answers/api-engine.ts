import { toolNamed } from "@docent/common/tools/definition";
import {
  checkEndpoints,
  doctor,
  forget,
  getDocumentation,
  getProject,
  inspect,
  listProjects,
  search,
} from "../engines/api/definitions.ts";
import type { Engine } from "../engines/engine.ts";
import { apiHandlers } from "./api-tools.ts";

export const apiEngine: Engine = {
  name: "api",
  tools: [listProjects, getProject, search, getDocumentation],
  actions: [inspect, forget, doctor, checkEndpoints],
  open(engine) {
    const tools = apiHandlers(engine);
    return { call: ({ name }, args, context) => toolNamed(tools, name).call(args, context) };
  },
};
