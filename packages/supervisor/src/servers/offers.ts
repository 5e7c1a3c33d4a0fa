import { rmSync } from "node:fs";
import { join } from "node:path";
import type { JsonObject } from "@docent/common/json";
import { type Paths, shortHash } from "@docent/common/paths";
import { StateFile } from "@docent/common/state-file";
import * as z from "zod";
import { keyOf } from "./capabilities.ts";
import { type Offer, offerSchema } from "./link.ts";

export const MAX_VARIANTS = 8;

const variant = offerSchema.pick({ tools: true, prompts: true, instructions: true, version: true });

/** The part of an offer that may depend on what the server was told that its client can do. */
export type Variant = z.infer<typeof variant>;

const stored = z.object({
  fingerprint: z.string(),
  offer: offerSchema,
  /** By the key of the capabilities, the oldest first. */
  variants: z.array(z.tuple([z.string(), variant])).default([]),
  keptCapabilities: z.record(z.string(), z.unknown()).default({}),
});

/** What a running copy offers, and the capabilities that it was told. */
export interface LiveOffer {
  offer: Offer;
  told: JsonObject;
}

/** What a server last offered, kept so that it is listed at once while it starts or is down. */
export class LastOffer {
  /** All that it offers to any client. */
  current: Offer;
  /** Whether it came from the server as it is configured now. */
  isKnown: boolean;
  /** What a kept server is told before any client has connected. */
  keptCapabilities: JsonObject;
  readonly #variants: Map<string, Variant>;
  readonly #path: string;
  readonly #file;

  constructor(
    paths: Paths,
    id: string,
    private readonly fingerprint: string,
  ) {
    this.#path = join(paths.state, `offer-${shortHash(id)}.json`);
    this.#file = new StateFile(this.#path, stored, { version: 2 });
    const last = this.#file.readCache();
    this.current = last?.offer ?? offerSchema.parse({});
    this.isKnown = last?.fingerprint === fingerprint;
    this.keptCapabilities = last?.keptCapabilities ?? {};
    this.#variants = new Map(this.isKnown ? last?.variants : []);
  }

  get variants(): Variant[] {
    return [...this.#variants.values()];
  }

  variantFor(capabilities: JsonObject): Variant | undefined {
    return this.#variants.get(keyOf(capabilities));
  }

  /** Takes one copy's news, beside what all running copies offer, and returns whether any list has changed. */
  take(news: LiveOffer, live: LiveOffer[]): boolean {
    const before = JSON.stringify([this.current, this.variants]);
    const [earlier, latest] = [this.variantFor(news.told), variant.parse(news.offer)];
    // What it offered to other clients is out of date once it has changed for this one.
    const hasChanged = earlier !== undefined && JSON.stringify(earlier) !== JSON.stringify(latest);
    for (const [key, { version }] of this.#variants)
      if (hasChanged || version !== latest.version) this.#variants.delete(key);
    for (const { told } of live) {
      const alike = live.filter((each) => keyOf(each.told) === keyOf(told));
      this.#variants.set(keyOf(told), variant.parse(alike.map(({ offer }) => offer).reduce(union)));
    }
    for (const key of [...this.#variants.keys()].slice(0, -MAX_VARIANTS)) this.#variants.delete(key);

    const known = this.variants.map((each) => offerSchema.parse(each));
    this.current = [...known, ...live.map(({ offer }) => offer)].reduce(union);
    const isNews = JSON.stringify([this.current, this.variants]) !== before;
    const wasKnown = this.isKnown;
    this.isKnown = true;
    if (isNews || !wasKnown) this.#save();
    return isNews;
  }

  keepCapabilities(capabilities: JsonObject): void {
    const isNews = keyOf(capabilities) !== keyOf(this.keptCapabilities);
    this.keptCapabilities = capabilities;
    if (isNews && this.isKnown) this.#save();
  }

  forget(): void {
    rmSync(this.#path, { force: true });
  }

  #save(): void {
    const { fingerprint, current: offer, keptCapabilities } = this;
    this.#file.writeCache({ fingerprint, offer, variants: [...this.#variants], keptCapabilities });
  }
}

/** One window's copy may offer less than another's, and must not take tools from the list of all. */
function union(a: Offer, b: Offer): Offer {
  const by = <Item>(key: keyof Item, items: Item[]) => [...new Map(items.map((item) => [item[key], item])).values()];
  return {
    tools: by("name", [...a.tools, ...b.tools]),
    prompts: by("name", [...a.prompts, ...b.prompts]),
    resources: by("uri", [...a.resources, ...b.resources]),
    resourceTemplates: by("uriTemplate", [...a.resourceTemplates, ...b.resourceTemplates]),
    capabilities: { ...a.capabilities, ...b.capabilities },
    instructions: b.instructions ?? a.instructions,
    version: b.version,
  };
}
