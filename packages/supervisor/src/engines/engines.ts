import { EventEmitter } from "node:events";
import { DocentError } from "@docent/common/errors";
import { isObject, type JsonObject } from "@docent/common/json";
import { errorIn, type ToolContext, type ToolDefinition } from "@docent/common/tools/definition";
import type * as z from "zod";
import type { Host } from "../supervision/host.ts";
import type { Workspaces } from "../workspaces/workspaces.ts";
import type { Contents, Engine, EngineContext, EngineResources, OpenEngine } from "./engine.ts";
import { Reports } from "./reports.ts";

/** The engines of a running supervisor. A tool's or action's definition is all that is needed to call it. */
export class Engines extends EventEmitter<{ contentsChanged: []; resourceUpdated: [uri: string] }> {
  readonly reports: Reports;
  readonly resources: EngineResources[];
  readonly #open: OpenEngine[] = [];
  readonly #owners = new Map<ToolDefinition, OpenEngine>();

  constructor(host: Host, workspaces: Workspaces, engines: Engine[]) {
    super();
    this.reports = new Reports(host.paths);
    const context: EngineContext = {
      host,
      workspaces,
      reports: this.reports,
      ask: (definition, args, toolContext) => this.ask(definition, args, toolContext),
      contents: () => this.contents(),
      contentsChanged: () => this.emit("contentsChanged"),
      resourceUpdated: (uri) => this.emit("resourceUpdated", uri),
    };
    for (const engine of engines) {
      const open = engine.open(context);
      this.#open.push(open);
      for (const definition of [...engine.tools, ...engine.actions]) this.#owners.set(definition, open);
    }
    this.resources = this.#open.flatMap(({ resources }) => resources ?? []);
  }

  /** Returns the MCP result of a tool or action, and rejects where it failed. */
  async call(definition: ToolDefinition, args: JsonObject, context: ToolContext): Promise<JsonObject> {
    const owner = this.#owners.get(definition);
    if (!owner) throw new DocentError("TOOL_NOT_FOUND", `No engine has ${definition.name}.`);
    const result = await owner.call(definition, args, context);
    const error = errorIn(result);
    if (error) throw error;
    return result;
  }

  /** The typed form of `call`, for an answer that is built on an engine's. */
  async ask<Input extends z.ZodObject, Output extends z.ZodObject>(
    definition: ToolDefinition<Input, Output>,
    args: z.input<Input>,
    context: ToolContext,
  ): Promise<{ data: z.output<Output>; notes: string[] }> {
    const { structuredContent } = await this.call(definition, args, context);
    const notes = isObject(structuredContent) ? structuredContent.notes : undefined;
    return { data: definition.output.parse(structuredContent), notes: Array.isArray(notes) ? notes.map(String) : [] };
  }

  contents(): Contents {
    const parts = this.#open.map((engine) => engine.contents?.() ?? {});
    return {
      repositories: parts.flatMap(({ repositories = [] }) => repositories),
      sites: parts.flatMap(({ sites = [] }) => sites),
      jobs: parts.flatMap(({ jobs = [] }) => jobs),
    };
  }
}
