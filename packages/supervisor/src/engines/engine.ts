import type { DaemonReport } from "@docent/common/daemon/report";
import type { JsonObject } from "@docent/common/json";
import type { ToolContext, ToolDefinition } from "@docent/common/tools/definition";
import type * as z from "zod";
import type { Host } from "../supervision/host.ts";
import type { Workspaces } from "../workspaces/workspaces.ts";
import type { Reports } from "./reports.ts";

/** One of Docent's own search engines. All but `open` can be read without a running supervisor. */
export interface Engine {
  /** Its name in the route `/actions/<engine>/<action>`. */
  name: string;
  /** What agents can call. */
  tools: ToolDefinition[];
  /** What only commands call. `docent doctor` runs the one called "doctor". */
  actions: ToolDefinition[];
  /** The id of its daemon, where it has exactly one. */
  daemonId?: string;
  /** Called once by the supervisor. It starts a daemon only for work that is already waiting. */
  open(context: EngineContext): OpenEngine;
}

export interface OpenEngine {
  /** Runs one of its tools or actions, and returns an MCP tool result. The arguments are as the caller sent them. */
  call(definition: ToolDefinition, args: JsonObject, context: ToolContext): Promise<JsonObject>;
  /** What it holds, as last known. This starts no daemon. */
  contents?(): Partial<Contents>;
  resources?: EngineResources;
}

/** What is indexed and scraped. */
export type Contents = Required<Pick<DaemonReport, "repositories" | "sites" | "jobs">>;

export interface EngineResources {
  /** How each of its URIs starts. */
  prefix: string;
  template: JsonObject & { uriTemplate: string };
  list(): (JsonObject & { uri: string })[];
  read(uri: string, context: ToolContext): Promise<JsonObject>;
}

/** What the supervisor lends to an engine. */
export interface EngineContext {
  host: Host;
  workspaces: Workspaces;
  reports: Reports;
  /** Calls another engine's tool or action, and rejects where that failed. */
  ask<Input extends z.ZodObject, Output extends z.ZodObject>(
    definition: ToolDefinition<Input, Output>,
    args: z.input<Input>,
    context: ToolContext,
  ): Promise<{ data: z.output<Output>; notes: string[] }>;
  /** What all engines hold. */
  contents(): Contents;
  contentsChanged(): void;
  resourceUpdated(uri: string): void;
}
