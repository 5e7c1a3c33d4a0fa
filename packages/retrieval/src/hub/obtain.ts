import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { causeOf } from "@docent/common/net/http";
import { readEmbeddingsStatus } from "@docent/common/settings/embeddings-status";
import type { ProviderContext } from "../embedder/context.ts";
import { waitAfter } from "../embedder/timings.ts";
import { LastingFailure } from "./client.ts";
import { downloadModel } from "./download.ts";

/** The folder of a hub model, which every daemon shares. It resolves once this process or another has downloaded it. */
export async function obtainModel(name: string, context: ProviderContext): Promise<string> {
  const { config, paths, env, timings, signal, report } = context;
  const folder = join(paths.data, "models", name.replace("/", "--"), "v1");
  let failures = 0;
  let retryAt = 0;
  while (!existsSync(folder)) {
    signal.throwIfAborted();
    const { state, receivedBytes, totalBytes } = readEmbeddingsStatus(paths, config);
    if (/^(1|true|yes|on)$/i.test(env.HF_HUB_OFFLINE ?? "")) {
      throw new Error(`${name} is not downloaded, since HF_HUB_OFFLINE is set.`);
    }
    if (Date.now() < retryAt) {
      await sleep(timings.recheck, undefined, { signal, ref: false });
    } else if (state === "downloading") {
      report({ state, receivedBytes, totalBytes, relayed: true });
      await sleep(timings.progress, undefined, { signal });
    } else {
      await downloadModel(name, folder, context).catch((error) => {
        const backOff = error instanceof LastingFailure ? timings.hubRefused : timings.hubUnreachable;
        retryAt = Date.now() + waitAfter(++failures, backOff);
        report({ state: "unavailable", detail: failureText(name, error, retryAt) });
      });
    }
  }
  return folder;
}

function failureText(name: string, error: unknown, retryAt: number): string {
  const when = `${new Date(retryAt).toISOString().slice(0, 16).replace("T", " ")} UTC`;
  const advice = `The next try is at ${when}, or after \`docent restart\`; "embeddings.model" can name a folder instead.`;
  return `${name} could not be downloaded: ${causeOf(error)}. ${advice}`;
}
