import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomic } from "@docent/common/files";
import { isObject, tryParseJson } from "@docent/common/json";
import { shortHash } from "@docent/common/paths";
import * as z from "zod";
import type { Copy } from "./download.ts";

const VERSION = 1;

const header = z.object({
  version: z.literal(VERSION),
  url: z.string(),
  etag: z.string().optional(),
  lastModified: z.string().optional(),
  savedAt: z.number(),
});

/** The copy of one URL on disk: a line of JSON, then the body as it was served. */
export class CachedUrl {
  readonly #file: string;
  /** A later release wrote the file, so it is neither read nor replaced. */
  tooNew = false;

  /** Headers are part of the key, since they may choose what the server shows. */
  constructor(folder: string, url: string, headers: Record<string, string>) {
    this.#file = join(folder, shortHash(JSON.stringify([url, headers])));
  }

  read(): (Copy & { savedAt: number }) | undefined {
    let bytes: Buffer;
    try {
      bytes = readFileSync(this.#file);
    } catch {
      return undefined;
    }
    const end = bytes.indexOf("\n");
    const first = tryParseJson(bytes.toString("utf8", 0, end));
    this.tooNew = isObject(first) && Number(first.version) > VERSION;
    const { data } = header.safeParse(first);
    return data && { ...data, body: bytes.subarray(end + 1) };
  }

  write({ url, etag, lastModified, body }: Copy): void {
    if (this.tooNew) return;
    const first = JSON.stringify({ version: VERSION, url, etag, lastModified, savedAt: Date.now() });
    try {
      writeAtomic(this.#file, Buffer.concat([Buffer.from(`${first}\n`), body]));
    } catch (error) {
      console.error(`Cannot keep a copy of a spec in ${this.#file}: ${error}`);
    }
  }
}
