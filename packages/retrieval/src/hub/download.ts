import { join } from "node:path";
import { readJson } from "@docent/common/files";
import { LAYOUTS, modelConfig, NotStaticError } from "../static/layout.ts";
import { faultIn } from "../static/model.ts";
import { type HubAccess, Refusal } from "./access.ts";
import { HubClient, type Transfer } from "./client.ts";

/** Fills a folder with a hub model, and resolves only if the model works. */
export async function downloadModel(
  name: string,
  folder: string,
  access: HubAccess,
  transfer: Transfer,
): Promise<void> {
  const done = new AbortController();
  const hub = new HubClient(name, access, { ...transfer, signal: AbortSignal.any([transfer.signal, done.signal]) });
  try {
    for (const { config, tokenizer, tensors } of LAYOUTS) {
      if (!(await hub.save(config, folder))) continue;
      // A transformer is known by its config, which spares the user its weights.
      if (modelConfig.safeParse(readJson(join(folder, config))).data?.num_hidden_layers) throw new NotStaticError();
      if ((await hub.save(tokenizer, folder)) && (await hub.save(tensors, folder, { last: true }))) {
        const fault = await faultIn(folder);
        if (!fault) return;
        throw fault instanceof NotStaticError ? fault : new Refusal(fault.message);
      }
    }
    throw new Refusal("the hub has no such model, or it lacks config.json, tokenizer.json or model.safetensors");
  } finally {
    // Ends a reply that a failure left unread.
    done.abort();
  }
}
