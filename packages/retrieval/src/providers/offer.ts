import type { Embedder, ProviderContext } from "../embedder/context.ts";

/** Makes an embedder the current one until a call to it fails or the signal aborts, and rejects with the reason. */
export async function offer(embedder: Embedder, { signal, report, timings }: ProviderContext): Promise<void> {
  signal.throwIfAborted();
  let stop = () => {};
  try {
    await new Promise((_, fail) => {
      let checking = false;
      const check = async () => {
        checking = true;
        await embedder.embed(["check"], AbortSignal.timeout(timings.check)).catch(fail);
        checking = false;
      };
      const embed: Embedder["embed"] = (texts, caller) =>
        embedder.embed(texts, caller).catch((error) => {
          if (!caller?.aborted) {
            fail(error);
            throw error;
          }
          // A caller that gives up proves nothing, but a service that hangs would show in no other way.
          if (!checking) void check();
          throw caller.reason;
        });
      stop = () => fail(signal.reason);
      signal.addEventListener("abort", stop);
      report({ state: "ready", embedder: { id: embedder.id, dimensions: embedder.dimensions, embed } });
    });
  } finally {
    signal.removeEventListener("abort", stop);
  }
}
