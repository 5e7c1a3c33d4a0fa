import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { readJson } from "@docent/common/files";
import type { ProviderContext } from "../embedder/context.ts";
import { LAYOUTS, modelConfig, NOT_STATIC } from "../static/layout.ts";
import { faultIn } from "../static/model.ts";
import { type DownloadProgress, HubClient, LastingFailure } from "./client.ts";

const PARTIAL = "partial-";
const ABANDONED_MS = 86_400_000;

/** Makes `folder` appear with a whole model that works, or rejects. If two processes do so at once, the first wins. */
export async function downloadModel(name: string, folder: string, context: ProviderContext): Promise<void> {
  const progress: DownloadProgress = { receivedBytes: 0 };
  const hub = new HubClient(name, context, progress);
  const partial = newPartialFolder(dirname(folder));
  const report = () => context.report({ state: "downloading", ...progress });
  const reporting = setInterval(report, context.timings.progress);
  try {
    report();
    await saveFiles(hub, partial);
    const fault = await faultIn(partial);
    if (fault) throw new LastingFailure(fault.message);
    renameSync(partial, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    clearInterval(reporting);
    rmSync(partial, { recursive: true, force: true });
    await hub.close();
  }
}

/** It also clears away those that killed processes have left. */
function newPartialFolder(home: string): string {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  for (const name of readdirSync(home).filter((entry) => entry.startsWith(PARTIAL))) {
    const changedAt = statSync(join(home, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - changedAt > ABANDONED_MS) rmSync(join(home, name), { recursive: true, force: true });
  }
  return mkdtempSync(join(home, PARTIAL));
}

async function saveFiles(hub: HubClient, folder: string): Promise<void> {
  for (const { config, tokenizer, tensors } of LAYOUTS) {
    if (!(await hub.save(config, folder))) continue;
    // A transformer is known by its config, which spares the user its weights.
    const isTransformer = modelConfig.safeParse(readJson(join(folder, config))).data?.num_hidden_layers;
    if (isTransformer) throw new LastingFailure(NOT_STATIC);
    if ((await hub.save(tokenizer, folder)) && (await hub.save(tensors, folder))) return;
  }
  throw new LastingFailure("the hub has no such model, or it lacks config.json, tokenizer.json or model.safetensors");
}
