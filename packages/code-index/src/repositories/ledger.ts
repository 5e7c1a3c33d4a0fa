import { DocentError } from "@docent/common/errors";
import { readJson, writeAtomic } from "@docent/common/files";
import { isObject } from "@docent/common/json";
import * as z from "zod";

const VERSION = 1;
const entry = z.object({
  name: z.string(),
  location: z.string(),
  storeKey: z.string(),
  configured: z.boolean(),
  openedAt: z.number(),
});
const stored = z.object({ version: z.literal(VERSION), repositories: z.array(entry) });

export type LedgerEntry = z.infer<typeof entry>;

/** Every repository that has an index, so that one can be found and freed after the config has dropped it. */
export class Ledger {
  readonly #file: string;
  #entries: LedgerEntry[] | undefined;

  constructor(file: string) {
    this.#file = file;
  }

  get entries(): LedgerEntry[] {
    if (!this.#entries) {
      const json = readJson(this.#file);
      if (isObject(json) && typeof json.version === "number" && json.version > VERSION) {
        throw new DocentError("STORE_UNAVAILABLE", `${this.#file} is from a newer Docent. Upgrade Docent.`);
      }
      this.#entries = stored.safeParse(json).data?.repositories ?? [];
    }
    return this.#entries;
  }

  add(added: LedgerEntry): void {
    const isSame = (other: LedgerEntry) =>
      other.name === added.name && other.location === added.location && other.storeKey === added.storeKey;
    this.#write([...this.entries.filter((other) => !isSame(other)), added]);
  }

  remove(removed: LedgerEntry[]): void {
    this.#write(this.entries.filter((other) => !removed.includes(other)));
  }

  #write(repositories: LedgerEntry[]): void {
    writeAtomic(this.#file, JSON.stringify({ version: VERSION, repositories }));
    this.#entries = repositories;
  }
}
