import { ProtocolError, type Resource, Server } from "@modelcontextprotocol/server";
import * as z from "zod";
import { currentInstall } from "../install.ts";
import type { Tool } from "../tools/definition.ts";
import { listedTool } from "../tools/listing.ts";
import { LineTransport } from "../wire/line-transport.ts";
import { INVALID_PARAMS } from "../wire/messages.ts";
import { CALLER_KEY, type DaemonReport, REPORT_METHOD } from "./report.ts";

export interface DaemonOptions {
  name: string;
  /** The public tools, and the actions that only the CLI calls. */
  tools: Tool[];
  resources?: { list(): Resource[] /** The resource as JSON, or undefined. */; read(uri: string): unknown };
  /** Runs before the process exits, when the supervisor stops it or dies. */
  onStop?(): Promise<void> | void;
}

export interface DaemonChannel {
  /** Send one at start and on every change. Each replaces the last. */
  report(report: DaemonReport): void;
  resourceUpdated(uri: string): void;
  resourceListChanged(): void;
}

const callerSchema = z.object({ cwd: z.string().optional(), remote: z.boolean() }).catch({ remote: false });

/** Serves a built-in daemon's tools to the supervisor over stdio. Anything for the log goes to stderr. */
export async function serveDaemon({ name, tools, resources, onStop }: DaemonOptions): Promise<DaemonChannel> {
  const capabilities = { tools: {}, ...(resources && { resources: { listChanged: true } }) };
  const server = new Server({ name, version: currentInstall().version }, { capabilities });
  server.setRequestHandler("tools/list", () => ({ tools: tools.map((tool) => listedTool(tool.definition)) }));
  server.setRequestHandler("tools/call", ({ params }, { mcpReq }) => {
    const tool = tools.find(({ definition }) => definition.name === params.name);
    if (!tool) throw new ProtocolError(INVALID_PARAMS, `${name} has no tool ${params.name}`);
    const progressToken = params._meta?.progressToken;
    return tool.call(params.arguments, {
      caller: callerSchema.parse(params._meta?.[CALLER_KEY]),
      signal: mcpReq.signal,
      progress(update) {
        if (progressToken !== undefined) notify("notifications/progress", { ...update, progressToken });
      },
    });
  });
  if (resources) {
    server.setRequestHandler("resources/list", () => ({ resources: resources.list() }));
    server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
    server.setRequestHandler("resources/read", ({ params: { uri } }) => {
      const value = resources.read(uri);
      if (value === undefined)
        throw new ProtocolError(INVALID_PARAMS, `RESOURCE_NOT_FOUND: there is no ${uri}.`, { uri });
      return { contents: [{ uri, mimeType: "application/json", text: JSON.stringify(value) }] };
    });
  }

  let stopping = false;
  const stop = () => {
    if (stopping) return;
    stopping = true;
    void (async () => onStop?.())().finally(() => process.exit(0));
  };
  server.onclose = stop;
  process.on("SIGTERM", stop);

  const transport = new LineTransport(process.stdin, process.stdout);
  const notify = (method: string, params?: Record<string, unknown>) =>
    transport.write({ jsonrpc: "2.0", method, params });
  await server.connect(transport);
  return {
    report: (report) => notify(REPORT_METHOD, report),
    resourceUpdated: (uri) => notify("notifications/resources/updated", { uri }),
    resourceListChanged: () => notify("notifications/resources/list_changed"),
  };
}
