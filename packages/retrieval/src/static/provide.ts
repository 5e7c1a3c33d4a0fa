import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@docent/common/errors";
import { expandHome } from "@docent/common/paths";
import { configuredModel } from "@docent/common/settings/embeddings-status";
import { offer } from "../embeddings/offer.ts";
import type { Provision } from "../embeddings/provision.ts";
import { waitAfter } from "../embeddings/timings.ts";
import { ModelStore } from "../hub/store.ts";
import { StaticModel } from "./model.ts";

const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

/** Keeps a static model available: from the folder that the user names, or else from the hub. */
export async function provide(provision: Provision): Promise<void> {
  const { config, paths, timings, signal, report } = provision;
  const name = configuredModel(config);
  const named = resolve(dirname(paths.config), expandHome(name));
  const store = HUB_NAME.test(name) && !existsSync(named) ? new ModelStore(name, provision) : undefined;
  for (let failures = 1; !signal.aborted; failures++) {
    const folder = store ? await store.obtain() : named;
    let model: StaticModel | undefined;
    try {
      model = new StaticModel(folder);
      await offer(model, provision);
    } catch (error) {
      if (signal.aborted) return;
      report({ state: "unavailable", detail: `The model ${name} cannot be used: ${messageOf(error)}.` });
      await store?.discardIfDamaged();
    } finally {
      model?.close();
    }
    await sleep(waitAfter(failures, timings.modelDamaged), undefined, { signal, ref: false });
  }
}
