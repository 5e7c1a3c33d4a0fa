import type { Server } from "node:http";
import type { ApiDaemonReport, ProjectSpecs } from "@docent/common/settings/api";
import type { Embeddings } from "@docent/retrieval/embeddings";
import { Project } from "../project/project.ts";
import { ItemVectors } from "../search/item-vectors.ts";
import { createApiServer } from "./server.ts";

/** Parsing and indexing more text than this would keep the daemon's other projects waiting. */
const LARGE_CHARACTERS = 1024 * 1024;

/** What the projects of one daemon share. */
interface Daemon {
  cacheFolder: string;
  embeddings(): Embeddings;
  report(report: ApiDaemonReport): void;
}

/** One project of the daemon, served on a port of its own. */
export class OpenProject {
  readonly #closed = new AbortController();
  readonly #server: Server;
  /** The length of each document that has been read, by URL. */
  readonly #lengths = new Map<string, number>();
  #permission: Promise<void> | undefined;
  /** Lets a large project go on loading. */
  proceed = () => {};

  constructor(
    private readonly token: string,
    specs: ProjectSpecs,
    private readonly daemon: Daemon,
  ) {
    const { signal } = this.#closed;
    const log = (text: string) => daemon.report({ type: "log", token, text });
    const beforeParse = (url: string, length: number) => this.#weigh(url, length);
    const settings = { ...specs, cacheFolder: daemon.cacheFolder, log, beforeParse };
    const project = new Project(settings, signal, new ItemVectors(daemon.embeddings, signal, log));

    const server = createApiServer(project, token, log);
    server.on("error", (error) => daemon.report({ type: "failed", token, text: error.message }));
    server.listen({ host: "127.0.0.1", port: 0, signal }, () => {
      const address = server.address();
      if (address && typeof address === "object") daemon.report({ type: "listening", token, port: address.port });
    });
    this.#server = server;
  }

  close(): void {
    this.#closed.abort();
    this.#server.closeAllConnections();
  }

  /** Holds back a project that proves large, so that the supervisor can move it to a daemon of its own instead. */
  async #weigh(url: string, length: number): Promise<void> {
    this.#lengths.set(url, length);
    const isLarge = this.#permission || [...this.#lengths.values()].reduce((a, b) => a + b) > LARGE_CHARACTERS;
    if (!isLarge) return;
    this.#permission ??= new Promise((resolve) => {
      this.proceed = resolve;
      this.daemon.report({ type: "large", token: this.token });
    });
    await this.#permission;
  }
}
