import { appendFileSync, closeSync, fstatSync, openSync, readSync } from "node:fs";
import type { Draft } from "../model/draft.ts";

/** Where a page's draft lies in a pack, which is a file of drafts end to end. */
export interface StoredDraft {
  url: string;
  hash: string;
  offset: number;
  length: number;
  etag?: string | undefined;
  modified?: string | undefined;
}

export class PackWriter {
  #file: number;

  constructor(path: string) {
    this.#file = openSync(path, "a", 0o600);
  }

  add(draft: Uint8Array): Pick<StoredDraft, "offset" | "length"> {
    const offset = fstatSync(this.#file).size;
    appendFileSync(this.#file, draft);
    return { offset, length: draft.length };
  }

  close(): void {
    closeSync(this.#file);
  }
}

export function readPacked(file: number, { offset, length }: StoredDraft): Uint8Array {
  const bytes = Buffer.allocUnsafeSlow(length);
  return bytes.subarray(0, readSync(file, bytes, 0, length, offset));
}

export function decodeDraft(bytes: Uint8Array): Draft {
  return JSON.parse(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString());
}

/** The drafts of the last good scrape, for pages that have not changed or cannot be had now. */
export class EarlierCopy {
  #file: number;
  #pages: Map<string, StoredDraft>;

  constructor(path: string, drafts: StoredDraft[]) {
    this.#file = openSync(path, "r");
    const { size } = fstatSync(this.#file);
    this.#pages = new Map(
      drafts.filter(({ offset, length }) => offset + length <= size).map((draft) => [draft.url, draft]),
    );
  }

  page(url: URL): (StoredDraft & { read(): Uint8Array }) | undefined {
    const stored = this.#pages.get(url.href);
    return stored && { ...stored, read: () => readPacked(this.#file, stored) };
  }

  close(): void {
    closeSync(this.#file);
  }
}
