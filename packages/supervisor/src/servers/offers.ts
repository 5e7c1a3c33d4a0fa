import { rmSync } from "node:fs";
import { join } from "node:path";
import { type Paths, shortHash } from "@docent/common/paths";
import { StateFile } from "@docent/common/state-file";
import * as z from "zod";
import { type Offer, offerSchema } from "./link.ts";

const stored = z.object({ fingerprint: z.string(), offer: offerSchema });

/** What a server last offered, kept so that it is listed at once while it starts or is down. */
export class LastOffer {
  current: Offer;
  /** Whether it came from the server as it is configured now. */
  isKnown: boolean;
  readonly #path: string;
  readonly #file;

  constructor(
    paths: Paths,
    id: string,
    private readonly fingerprint: string,
  ) {
    this.#path = join(paths.state, `offer-${shortHash(id)}.json`);
    this.#file = new StateFile(this.#path, stored);
    const last = this.#file.readCache();
    this.current = last?.offer ?? offerSchema.parse({});
    this.isKnown = last?.fingerprint === fingerprint;
  }

  /** Takes what its running copies offer between them, and returns whether that is news. */
  take(offers: Offer[]): boolean {
    const offer = offers.reduce(union);
    const changed = JSON.stringify(offer) !== JSON.stringify(this.current);
    if (changed || !this.isKnown) this.#file.writeCache({ fingerprint: this.fingerprint, offer });
    this.current = offer;
    this.isKnown = true;
    return changed;
  }

  forget(): void {
    rmSync(this.#path, { force: true });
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
  };
}
