import { ProtocolError, Server } from "@modelcontextprotocol/server";
import * as z from "zod";
import { currentInstall } from "../install.ts";
import { type Tool, toolNamed } from "../tools/definition.ts";
import { LineTransport } from "../wire/line-transport.ts";
import { INVALID_PARAMS } from "../wire/messages.ts";
import { type AskLanguageServer, LANGUAGE_SERVER_METHOD, languageServerAnswer } from "./language-server.ts";
import { CALLER_KEY, type DaemonReport, REPORT_METHOD } from "./report.ts";

export interface DaemonOptions {
  name: string;
  /** The public tools, and the actions that only the CLI calls. */
  tools: Tool[];
  /** The resource at a URI as JSON, or undefined where there is none. */
  readResource?(uri: string): unknown;
  /** Runs before the process exits, when the supervisor stops it or dies. */
  onStop?(): Promise<void> | void;
}

export interface DaemonChannel {
  /** Send one at start and on every change. Each replaces the last. */
  report(report: DaemonReport): void;
  resourceUpdated(uri: string): void;
  askLanguageServer: AskLanguageServer;
}

const callerSchema = z.object({ cwd: z.string().optional(), remote: z.boolean() }).catch({ remote: false });

/** Serves a built-in daemon's tools to the supervisor over stdio. Anything for the log goes to stderr. */
export async function serveDaemon({ name, tools, readResource, onStop }: DaemonOptions): Promise<DaemonChannel> {
  const capabilities = { tools: {}, resources: {} };
  const server = new Server({ name, version: currentInstall().version }, { capabilities });
  server.setRequestHandler("tools/call", ({ params }, { mcpReq }) => {
    const progressToken = params._meta?.progressToken;
    return toolNamed(tools, params.name).call(params.arguments, {
      caller: callerSchema.parse(params._meta?.[CALLER_KEY]),
      signal: mcpReq.signal,
      progress(update) {
        if (progressToken !== undefined) notify("notifications/progress", { ...update, progressToken });
      },
    });
  });
  server.setRequestHandler("resources/read", ({ params: { uri } }) => {
    const value = readResource?.(uri);
    if (value === undefined) throw new ProtocolError(INVALID_PARAMS, `there is no ${uri.slice(0, 200)}.`);
    return { contents: [{ uri, mimeType: "application/json", text: JSON.stringify(value) }] };
  });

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
    askLanguageServer: (params, signal) =>
      server.request({ method: LANGUAGE_SERVER_METHOD, params }, languageServerAnswer, { signal }),
  };
}
