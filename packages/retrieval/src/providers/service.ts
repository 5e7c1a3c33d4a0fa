import { setTimeout as sleep } from "node:timers/promises";
import { causeOf } from "@docent/common/net/http";
import type { Embedder, ProviderContext } from "../embedder/context.ts";
import { waitAfter } from "../embedder/timings.ts";
import { ServiceClient } from "../service/client.ts";
import { dot } from "../vectors.ts";
import { offer } from "./offer.ts";

// A service can be restarted with another model under the same name, so a model is known by its vectors for these.
// They are part of every stored id, and must never change.
const PROBE = "open the file";
const CONTRAST = "seven green rivers";
/** Hardware and batching move a vector far less than this. */
const SAME_MODEL = 0.99;

interface Model {
  id: string;
  probe: Float32Array;
}

/** Offers a service's model while it answers, and asks at growing intervals while it does not. */
export async function provide(context: ProviderContext): Promise<void> {
  const { config, timings, signal, report } = context;
  const client = new ServiceClient(context);
  let known: Model | undefined;
  let failures = 0;
  while (!signal.aborted) {
    try {
      const found = await identify(client, `${config.provider}:${config.model ?? ""}`, signal);
      const model = known && isSame(known.probe, found.probe) ? known : found;
      known = model;
      const embed: Embedder["embed"] = async (texts, caller) => {
        const vectors = await embedWith(client, model, texts, caller ?? signal);
        failures = 0;
        return vectors;
      };
      await offer({ id: model.id, dimensions: model.probe.length, embed }, context);
    } catch (error) {
      report({
        state: "unavailable",
        detail: `The embedding service at ${client.address} failed: ${causeOf(error)}.`,
      });
    }
    await sleep(waitAfter(++failures, timings.serviceDown), undefined, { signal, ref: false });
  }
}

/** The id must be the same on every machine of a team, so it takes only what rounding does not move. */
async function identify(client: ServiceClient, name: string, signal: AbortSignal): Promise<Model> {
  const [probe, contrast] = await client.embed([PROBE, CONTRAST], signal);
  if (!probe || probe.length !== contrast?.length) throw new Error("its vectors differ in length");
  const difference = probe.map((value, index) => value - (contrast[index] ?? 0));
  const peaks = [Math.max(...difference), Math.min(...difference)].map((peak) => difference.indexOf(peak));
  return { id: `${name}:${probe.length}:${peaks.join("-")}`, probe };
}

function isSame(known: Float32Array, seen: Float32Array | undefined): boolean {
  return known.length === seen?.length && dot(known, seen) >= SAME_MODEL * dot(known, known);
}

/** The probe goes last in every call, so no vector is returned from a model that has since been replaced. */
async function embedWith(client: ServiceClient, { probe }: Model, texts: readonly string[], signal: AbortSignal) {
  const isBlank = (text: string) => text.trim() === "";
  const wanted = texts.filter((text) => !isBlank(text));
  if (wanted.length === 0) return texts.map(() => new Float32Array(probe.length));
  const vectors = await client.embed([...wanted, PROBE], signal);
  if (!isSame(probe, vectors.pop()) || vectors.some(({ length }) => length !== probe.length)) {
    throw new Error("it now serves another model");
  }
  let next = 0;
  return texts.map((text) => (isBlank(text) ? undefined : vectors[next++]) ?? new Float32Array(probe.length));
}
