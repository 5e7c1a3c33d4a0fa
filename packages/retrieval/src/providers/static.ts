import { existsSync, rmSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@docent/common/errors";
import { expandHome } from "@docent/common/paths";
import { configuredModel } from "@docent/common/settings/embeddings-status";
import type { ProviderContext } from "../embedder/context.ts";
import { waitAfter } from "../embedder/timings.ts";
import { obtainModel } from "../hub/obtain.ts";
import { faultIn, StaticModel } from "../static/model.ts";
import { offer } from "./offer.ts";

const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

/** Keeps a static model available: from the folder that the user names, or else from the hub. */
export async function provide(context: ProviderContext): Promise<void> {
  const { config, paths, timings, signal, report } = context;
  const name = configuredModel(config);
  const named = resolve(dirname(paths.config), expandHome(name));
  const isOnHub = HUB_NAME.test(name) && !existsSync(named);
  for (let failures = 1; !signal.aborted; failures++) {
    const folder = isOnHub ? await obtainModel(name, context) : named;
    let model: StaticModel | undefined;
    try {
      model = new StaticModel(folder);
      await offer(model, context);
    } catch (error) {
      if (signal.aborted) return;
      report({ state: "unavailable", detail: `The model ${name} cannot be used: ${messageOf(error)}.` });
      // The model worked when it arrived, so a fault in it is damage, which a new download mends.
      const isDamaged = isOnHub && (await faultIn(folder).catch(() => undefined));
      if (isDamaged) rmSync(folder, { recursive: true, force: true });
    } finally {
      model?.close();
    }
    await sleep(waitAfter(failures, timings.modelDamaged), undefined, { signal, ref: false });
  }
}
