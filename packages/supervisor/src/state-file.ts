import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf } from "@docent/common/errors";
import { readJson, writeAtomic } from "@docent/common/files";
import { isObject } from "@docent/common/json";
import type * as z from "zod";

const VERSION = 1;

/** One versioned JSON file of the supervisor's. One that a newer Docent wrote is neither read nor overwritten. */
export class StateFile<Schema extends z.ZodObject> {
  #newer = false;

  constructor(
    private readonly path: string,
    private readonly schema: Schema,
  ) {}

  read(): z.output<Schema> | undefined {
    const stored = readJson(this.path);
    this.#newer = isObject(stored) && Number(stored.version) > VERSION;
    return this.#newer ? undefined : this.schema.safeParse(stored).data;
  }

  /** A full disk costs what a restart would have remembered, and not the call at hand. */
  write(value: z.output<Schema>): void {
    // The user may have deleted Docent's folders, which must not come back while it shuts down.
    if (this.#newer || !existsSync(dirname(this.path))) return;
    try {
      writeAtomic(this.path, JSON.stringify({ version: VERSION, ...value }));
    } catch (error) {
      console.error(`Could not write ${this.path}: ${messageOf(error)}`);
    }
  }
}
