import type { Check } from "@docent/common/daemon/report";
import { messageOf } from "@docent/common/errors";
import { StateFile } from "@docent/common/state-file";
import * as z from "zod";

const entry = z.object({
  name: z.string(),
  location: z.string(),
  storeKey: z.string(),
  configured: z.boolean(),
  openedAt: z.number(),
});
const stored = z.object({ repositories: z.array(entry) });

export type KnownRepository = z.infer<typeof entry>;

/** `openedAt` only tells what has long been abandoned, so it need not be written on every start. */
const NOTE_EVERY_MS = 86_400_000;
const FIX = "Run `docent stop` and delete it with the folders beside it; all indexes are then built again.";

/** Every repository that has an index, so that one can be found and freed after the config has dropped it. */
export class KnownRepositories {
  readonly #file: StateFile<z.infer<typeof stored>>;

  constructor(path: string) {
    this.#file = new StateFile(path, stored, { fix: FIX });
  }

  /** Throws if the list is damaged. */
  all(): KnownRepository[] {
    return this.#file.read()?.repositories ?? [];
  }

  /** A question needs the index and not this list, so damage to it is left for `doctor` and `remove` to report. */
  readable(): KnownRepository[] {
    return this.#file.inspect().state === "damaged" ? [] : this.all();
  }

  add(added: KnownRepository): void {
    const known = this.readable().find((other) => isSame(other, added));
    if (known?.configured === added.configured && added.openedAt - known.openedAt < NOTE_EVERY_MS) return;
    try {
      this.#file.write({ repositories: [...this.all().filter((other) => !isSame(other, added)), added] });
    } catch (error) {
      console.warn(`${added.name} could not be noted: ${messageOf(error)}`);
    }
  }

  remove(removed: KnownRepository[]): void {
    const kept = this.all().filter((other) => !removed.some((one) => isSame(one, other)));
    if (removed.length > 0) this.#file.write({ repositories: kept });
  }

  check(): Check[] {
    const found = this.#file.inspect();
    return "error" in found ? [{ name: "code index", status: "fault", detail: found.error.message }] : [];
  }
}

export function isSame(a: KnownRepository, b: KnownRepository): boolean {
  return a.name === b.name && a.location === b.location && a.storeKey === b.storeKey;
}
