import type { Embedder, Provision } from "./provision.ts";

/** Makes an embedder the current one until a call to it fails or the signal aborts, and rejects with the reason. */
export async function offer(embedder: Embedder, { signal, report }: Provision): Promise<void> {
  signal.throwIfAborted();
  let stop = () => {};
  try {
    await new Promise((_, fail) => {
      const embed: Embedder["embed"] = (texts, caller) =>
        embedder.embed(texts, caller).catch((error) => {
          // A caller that gives up says nothing about the model.
          if (caller?.aborted) throw caller.reason;
          fail(error);
          throw error;
        });
      stop = () => fail(signal.reason);
      signal.addEventListener("abort", stop);
      report({ state: "ready", embedder: { id: embedder.id, dimensions: embedder.dimensions, embed } });
    });
  } finally {
    signal.removeEventListener("abort", stop);
  }
}
