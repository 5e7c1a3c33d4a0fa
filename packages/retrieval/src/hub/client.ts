import { createHash } from "node:crypto";
import { constants, createReadStream, existsSync, mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { open, writeFile } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { dirname, join } from "node:path";
import { systemCode } from "@docent/common/errors";
import { HttpClient, headerOf } from "@docent/common/net/http";
import { parseWebUrl } from "@docent/common/net/network";
import { type HubAccess, Refusal } from "./access.ts";

export interface Progress {
  receivedBytes: number;
  totalBytes?: number;
}

export interface Transfer {
  /** Updated as bytes arrive. */
  progress: Progress;
  stall: number;
  signal: AbortSignal;
}

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const MAX_REDIRECTS = 5;
const MAX_TRIES = 3;
const MAX_FILE_BYTES = 2 ** 31;

/** Downloads the files of one model on a Hugging Face hub. */
export class HubClient {
  readonly #base: URL;
  readonly #token: string;
  readonly #transfer: Transfer;
  readonly #http: HttpClient;

  constructor(name: string, { endpoint, token, proxies }: HubAccess, transfer: Transfer) {
    const base = parseWebUrl(`${endpoint}/${name}/resolve/main/`);
    if (!base) throw new Refusal("HF_ENDPOINT is not an http or https URL");
    this.#base = base;
    this.#token = token;
    this.#transfer = transfer;
    this.#http = new HttpClient(proxies, transfer.stall);
  }

  /** False if the model has no such file. The `last` file, which is the large one, goes on where it broke off. */
  async save(name: string, folder: string, { last = false } = {}): Promise<boolean> {
    const { progress } = this.#transfer;
    const before = progress.receivedBytes;
    for (let tries = 1; ; tries++) {
      try {
        return await this.#save(name, folder, last);
      } catch (error) {
        if (systemCode(error) !== "ECONNRESET" || tries === MAX_TRIES) throw error;
        progress.receivedBytes = before;
      }
    }
  }

  async #save(name: string, folder: string, last: boolean): Promise<boolean> {
    const file = join(folder, name);
    const tagFile = `${file}.etag`;
    const held = last && existsSync(tagFile) && existsSync(file) ? statSync(file).size : 0;
    const { reply, linkedTag } = await this.#get(name, held);
    const status = reply.statusCode ?? 0;
    const tag = linkedTag ?? headerOf(reply, "etag");
    const resumed = held > 0 && status === 206 && tag === readFileSync(tagFile, "utf8");
    if (!resumed && status !== 200) {
      reply.destroy();
      if (status === 404) return false;
      if (held === 0 || (status !== 206 && status !== 416)) throw this.#failure(status);
      rmSync(tagFile);
      return this.#save(name, folder, last);
    }
    if (headerOf(reply, "content-type")?.startsWith("text/html")) {
      throw new Error(`${this.#base.host} sent a web page in place of ${name}, as a network's login portal does`);
    }
    if (!resumed) {
      // Never the folder itself, which is gone if another process has taken it over.
      if (name.includes("/") && !existsSync(dirname(file))) mkdirSync(dirname(file));
      for (const stale of [file, tagFile]) rmSync(stale, { force: true });
      if (last && tag) await writeFile(tagFile, tag);
    }

    const { progress } = this.#transfer;
    const length = Number(headerOf(reply, "content-length"));
    if (resumed) progress.receivedBytes += held;
    if (last && length > 0) progress.totalBytes = progress.receivedBytes + length;
    await this.#write(reply, file, resumed ? held : 0);
    rmSync(tagFile, { force: true });
    // The hub names a large file by its SHA-256.
    const checksum = /^"?([0-9a-f]{64})"?$/.exec(linkedTag ?? "")?.[1];
    if (checksum && checksum !== (await sha256(file))) throw new Error(`${name} arrived damaged`);
    return true;
  }

  async #write(reply: IncomingMessage, file: string, start: number): Promise<void> {
    const handle = await open(file, constants.O_WRONLY | constants.O_CREAT, 0o600);
    try {
      let position = start;
      for await (const part of reply) {
        if (position + part.length > MAX_FILE_BYTES) throw new Refusal("it has a file over the limit of 2 GB");
        // By position, so that a process which was frozen and taken over can only write the same bytes again.
        const { bytesWritten } = await handle.write(part, 0, part.length, position);
        if (bytesWritten < part.length) throw new Error("the disk is full");
        position += part.length;
        this.#transfer.progress.receivedBytes += part.length;
      }
      await handle.sync();
    } finally {
      await handle.close();
    }
  }

  async #get(name: string, from: number): Promise<{ reply: IncomingMessage; linkedTag: string | undefined }> {
    let url = new URL(name, this.#base);
    let linkedTag: string | undefined;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const headers: Record<string, string> = { "accept-encoding": "identity" };
      if (from > 0) headers.range = `bytes=${from}-`;
      if (this.#token && url.origin === this.#base.origin) headers.authorization = `Bearer ${this.#token}`;
      const reply = await this.#http.send(url, { headers, signal: this.#transfer.signal });
      linkedTag ??= headerOf(reply, "x-linked-etag");
      const location = headerOf(reply, "location");
      if (!REDIRECTS.has(reply.statusCode ?? 0) || !location) return { reply, linkedTag };
      reply.destroy();
      url = new URL(location, url);
    }
    throw new Error(`${this.#base.host} redirected more than ${MAX_REDIRECTS} times`);
  }

  #failure(status: number): Error {
    const answer = `${this.#base.host} answered ${status}`;
    if (status === 401 || status === 403)
      return new Refusal(`${answer} (check the name; a private model needs HF_TOKEN)`);
    return status >= 500 || status === 408 || status === 429 ? new Error(answer) : new Refusal(answer);
  }
}

async function sha256(file: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const part of createReadStream(file)) hash.update(part);
  return hash.digest("hex");
}
