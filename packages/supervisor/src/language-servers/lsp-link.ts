import { basename, extname, isAbsolute, join, relative, sep } from "node:path";
import type { Readable, Writable } from "node:stream";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { FileChange, LanguageServerQuestion, Position } from "@docent/common/daemon/language-server";
import { isObject } from "@docent/common/json";
import type { LanguageServer } from "@docent/common/settings/language-servers";
import {
  CancellationTokenSource,
  createMessageConnection,
  ErrorCodes,
  type MessageConnection,
  ResponseError,
} from "vscode-jsonrpc/node";
import * as z from "zod";
import { RpcError } from "../calls/failures.ts";
import { orAbort } from "../supervision/deadline.ts";

const CHANGE_TYPES = { created: 1, changed: 2, deleted: 3 };
const CLOSED_CODES: number[] = [ErrorCodes.PendingResponseRejected, ErrorCodes.MessageWriteError];

const CAPABILITIES = {
  workspace: { configuration: true, workspaceFolders: true, didChangeWatchedFiles: { dynamicRegistration: true } },
  textDocument: {
    definition: {},
    references: {},
    implementation: {},
  },
};

const location = z.object({
  uri: z.string(),
  range: z.object({ start: z.object({ line: z.number(), character: z.number() }) }),
});
const locations = z.union([z.array(location), location.transform((one) => [one]), z.null().transform(() => [])]);

/** A running language server, for one folder. */
export class LspLink {
  readonly #connection: MessageConnection;
  #capabilities: Record<string, unknown> = {};
  #turn: Promise<unknown> = Promise.resolve();
  #version = 0;

  constructor(
    private readonly root: string,
    private readonly server: LanguageServer,
    { stdin, stdout }: { stdin: Writable; stdout: Readable },
    log: (line: string) => void,
  ) {
    this.#connection = createMessageConnection(stdout, stdin);
    this.#connection.onRequest("workspace/configuration", ({ items }: { items: { section?: string }[] }) =>
      items.map(({ section }) => sectionOf(server.settings ?? {}, section)),
    );
    // Docent changes no file, whatever a server proposes. Its other requests only want to be acknowledged.
    this.#connection.onRequest((method) => (method === "workspace/applyEdit" ? { applied: false } : null));
    for (const method of ["window/logMessage", "window/showMessage"]) {
      this.#connection.onNotification(method, ({ type, message }: { type: number; message: string }) => {
        if (type <= 2) log(message);
      });
    }
    this.#connection.onClose(() => this.#connection.dispose());
    this.#connection.listen();
  }

  async initialize(signal: AbortSignal): Promise<void> {
    const rootUri = pathToFileURL(this.root).href;
    const workspaceFolders = [{ uri: rootUri, name: basename(this.root) }];
    const { initializationOptions, settings = {} } = this.server;
    const params = {
      processId: process.pid,
      rootUri,
      workspaceFolders,
      capabilities: CAPABILITIES,
      initializationOptions,
    };
    const result = await this.#request("initialize", params, signal);
    this.#capabilities = isObject(result) && isObject(result.capabilities) ? result.capabilities : {};
    await this.#connection.sendNotification("initialized", {});
    await this.#connection.sendNotification("workspace/didChangeConfiguration", { settings });
  }

  /** LSP has no ping, but a server must refuse a request that it does not know. */
  async probe(signal: AbortSignal): Promise<void> {
    await this.#request("docent/ping", {}, signal).catch((error) => {
      if (!(error instanceof RpcError)) throw error;
    });
  }

  async noteChanges(changes: FileChange[]): Promise<void> {
    if (changes.length === 0) return;
    const events = changes.map(({ path, type }) => ({ uri: this.#uriOf(path), type: CHANGE_TYPES[type] }));
    await this.#connection.sendNotification("workspace/didChangeWatchedFiles", { changes: events });
  }

  /** For each position, the places that the server gives. One that it cannot answer for gets none. */
  ask(
    { ask, positions, documents }: Pick<LanguageServerQuestion, "ask" | "positions" | "documents">,
    signal: AbortSignal,
  ): Promise<Position[][]> {
    if (!this.#capabilities[`${ask}Provider`]) return Promise.resolve(positions.map(() => []));
    return this.#withOpen(documents, signal, async () => {
      const places: Position[][] = [];
      for (const { path, line, column } of positions) {
        const at = { textDocument: { uri: this.#uriOf(path) }, position: { line: line - 1, character: column } };
        const params = ask === "references" ? { ...at, context: { includeDeclaration: false } } : at;
        const answer = await this.#request(`textDocument/${ask}`, params, signal).catch((error) => {
          if (error instanceof RpcError) return null;
          throw error;
        });
        places.push(
          locations
            .catch([])
            .parse(answer)
            .map((one) => this.#positionOf(one)),
        );
      }
      return places;
    });
  }

  /** Runs `work` while the server has these texts open. A file can be open only once, so callers take turns. */
  #withOpen<T>(documents: Record<string, string>, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const run = async () => {
      signal.throwIfAborted();
      const opened = Object.entries(documents).map(([path, text]) => {
        const languageId = this.server.languages[extname(path).slice(1)];
        return { uri: this.#uriOf(path), languageId, version: ++this.#version, text };
      });
      for (const textDocument of opened)
        await this.#connection.sendNotification("textDocument/didOpen", { textDocument });
      try {
        return await work();
      } finally {
        for (const { uri } of opened)
          await this.#connection.sendNotification("textDocument/didClose", { textDocument: { uri } });
      }
    };
    const result = this.#turn.then(run);
    this.#turn = result.catch(() => {});
    return orAbort(result, signal);
  }

  async #request(method: string, params: object, signal: AbortSignal): Promise<unknown> {
    const cancellation = new CancellationTokenSource();
    try {
      return await orAbort(this.#connection.sendRequest(method, params, cancellation.token), signal);
    } catch (error) {
      if (signal.aborted) cancellation.cancel();
      const isAnswer = error instanceof ResponseError && !CLOSED_CODES.includes(error.code);
      throw isAnswer ? new RpcError(error.code, error.message) : error;
    }
  }

  #uriOf(path: string): string {
    return pathToFileURL(join(this.root, path)).href;
  }

  close(): void {
    this.#connection.end();
    this.#connection.dispose();
  }

  #positionOf({ uri, range: { start } }: z.infer<typeof location>): Position {
    // A server has its own kinds of URI for what exists only as a compiled library.
    const file = uri.startsWith("file:") ? fileURLToPath(uri) : `/${uri}`;
    const inside = relative(this.root, file);
    const isOutside = inside.startsWith(`..${sep}`) || isAbsolute(inside);
    return { path: isOutside ? file : inside.split(sep).join("/"), line: start.line + 1, column: start.character };
  }
}

/** The part of the settings that a name such as `python.analysis` means. */
function sectionOf(settings: Record<string, unknown>, section: string | undefined): unknown {
  if (!section) return settings;
  const nested = section
    .split(".")
    .reduce<unknown>((outer, key) => (isObject(outer) ? outer[key] : undefined), settings);
  return settings[section] ?? nested ?? {};
}
