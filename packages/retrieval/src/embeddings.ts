import { setMaxListeners } from "node:events";
import { messageOf } from "@docent/common/errors";
import type { Paths } from "@docent/common/paths";
import type { EmbeddingsConfig } from "@docent/common/settings/embeddings";
import {
  configuredModel,
  type EmbeddingsStatus,
  writeEmbeddingsStatus,
} from "@docent/common/settings/embeddings-status";
import type { Embedder, ProviderContext } from "./embedder/context.ts";
import { TIMINGS, type Timings } from "./embedder/timings.ts";

export type { Embedder };

export interface Embeddings {
  /** The embedder, if one can be used now. Without one, search is lexical. */
  current(): Embedder | undefined;
  /** Waits for the first load, download or contact to succeed or fail. Rejects only when the signal aborts. */
  settled(signal?: AbortSignal): Promise<Embedder | undefined>;
  status(): EmbeddingsStatus;
  /** Calls back whenever `current()` changes: arrival, outage, recovery, another model. Returns how to stop. */
  onChange(listener: (embedder: Embedder | undefined) => void): () => void;
  close(): void;
}

/** Returns at once, and finds, downloads or contacts the model in the background. */
export function openEmbeddings(
  config: EmbeddingsConfig,
  paths: Paths,
  { env = process.env, timings }: { env?: NodeJS.ProcessEnv; timings?: Partial<Timings> } = {},
): Embeddings {
  const names = { provider: config.provider, model: configuredModel(config) };
  const closing = new AbortController();
  // Every request in flight listens to it.
  setMaxListeners(0, closing.signal);
  const listeners = new Set<(embedder: Embedder | undefined) => void>();
  const waiters = new Set<() => void>();
  let status: EmbeddingsStatus = { ...names, state: config.provider === "none" ? "off" : "absent" };
  let embedder: Embedder | undefined;
  let isRelayed = false;

  const isSettled = () => closing.signal.aborted || (status.state !== "absent" && status.state !== "downloading");
  const share = () => {
    try {
      writeEmbeddingsStatus(paths, status);
    } catch {
      // A full disk must not take search down with the status line.
    }
  };
  const report: ProviderContext["report"] = (update) => {
    if (closing.signal.aborted) return;
    const { embedder: next, relayed = false, ...state } = update;
    isRelayed = relayed;
    const previous = embedder;
    embedder = next;
    status = { ...names, ...state };
    if (!relayed) share();
    if (isSettled()) for (const wake of waiters) wake();
    // A listener's fault is its own, and must not look like a failure of the model.
    if (next !== previous) for (const listener of listeners) queueMicrotask(() => listener(next));
  };

  if (config.provider !== "none") {
    const context = { config, paths, env, report, signal: closing.signal, timings: { ...TIMINGS, ...timings } };
    const provider = config.provider === "static" ? import("./providers/static.ts") : import("./providers/service.ts");
    provider
      .then(({ provide }) => provide(context))
      .catch((error) => report({ state: "unavailable", detail: messageOf(error) }));
  }

  return {
    current: () => embedder,
    status: () => status,
    async settled(signal) {
      if (isSettled()) return embedder;
      signal?.throwIfAborted();
      await new Promise<void>((resolve) => {
        const wake = () => {
          waiters.delete(wake);
          signal?.removeEventListener("abort", wake);
          resolve();
        };
        waiters.add(wake);
        signal?.addEventListener("abort", wake);
      });
      signal?.throwIfAborted();
      return embedder;
    },
    onChange(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    close() {
      if (closing.signal.aborted) return;
      if (status.state === "downloading" && !isRelayed) {
        status = { ...names, state: "absent" };
        share();
      }
      closing.abort(new Error("The embedder is closed."));
      embedder = undefined;
      for (const wake of waiters) wake();
    },
  };
}
