import { createHash } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { dirname, join } from "node:path";
import { HttpClient, parseWebUrl } from "@docent/common/net/http";
import { followRedirects } from "@docent/common/net/redirects";
import type { ProviderContext } from "../embedder/context.ts";

/** A failure that asking again soon would not cure. */
export class LastingFailure extends Error {}

export interface DownloadProgress {
  receivedBytes: number;
  totalBytes?: number;
}

const MAX_FILE_BYTES = 2 ** 31;

/** Downloads the files of one model, by the variables that Hugging Face's own clients read. */
export class HubClient {
  readonly #base: URL;
  readonly #token: string;
  readonly #signal: AbortSignal;
  readonly #http: HttpClient;

  constructor(
    model: string,
    { env, timings, signal }: ProviderContext,
    private readonly progress: DownloadProgress,
  ) {
    const endpoint = (env.HF_ENDPOINT?.trim() || "https://huggingface.co").replace(/\/+$/, "");
    const base = parseWebUrl(`${endpoint}/${model}/resolve/main/`);
    if (!base) throw new LastingFailure("HF_ENDPOINT is not an http or https URL");
    this.#base = base;
    this.#token = (env.HF_TOKEN || env.HUGGING_FACE_HUB_TOKEN || "").trim();
    this.#signal = signal;
    this.#http = new HttpClient({ env, silenceMs: timings.stall });
  }

  /** False if the model has no such file. */
  async save(name: string, folder: string): Promise<boolean> {
    let checksum: string | undefined;
    const { reply } = await followRedirects(new URL(name, this.#base), async (url) => {
      const sendsToken = this.#token && url.origin === this.#base.origin;
      const headers = sendsToken ? { authorization: `Bearer ${this.#token}` } : {};
      const hop = await this.#http.send(url, { headers, signal: this.#signal });
      // The hub names a large file by its SHA-256 when it redirects to it.
      checksum ??= /^"?([0-9a-f]{64})"?$/.exec(String(hop.headers["x-linked-etag"]))?.[1];
      return hop;
    });
    if (reply.statusCode === 404) return false;
    if (reply.statusCode !== 200) throw this.#failure(reply.statusCode ?? 0);
    if (reply.headers["content-type"]?.startsWith("text/html")) {
      throw new Error(`${this.#base.host} sent a web page in place of ${name}, as a network's login portal does`);
    }
    const received = await this.#write(reply, join(folder, name));
    if (checksum && checksum !== received) throw new Error(`${name} arrived damaged`);
    return true;
  }

  close(): Promise<void> {
    return this.#http.close();
  }

  /** Returns the SHA-256 of what it wrote. */
  async #write(reply: IncomingMessage, file: string): Promise<string> {
    const { progress } = this;
    const before = progress.receivedBytes;
    const length = Number(reply.headers["content-length"]);
    progress.totalBytes = length > 0 ? before + length : undefined;
    const hash = createHash("sha256");
    async function* counted() {
      for await (const part of reply) {
        progress.receivedBytes += part.length;
        const size = Math.max(length || 0, progress.receivedBytes - before);
        if (size > MAX_FILE_BYTES) throw new LastingFailure("it has a file over the limit of 2 GB");
        hash.update(part);
        yield part;
      }
    }
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, counted(), { mode: 0o600 });
    return hash.digest("hex");
  }

  #failure(status: number): Error {
    const answer = `${this.#base.host} answered ${status}`;
    if (status === 401 || status === 403)
      return new LastingFailure(`${answer} (check the name; a private model needs HF_TOKEN)`);
    const mayPass = status >= 500 || status === 408 || status === 429;
    return mayPass ? new Error(answer) : new LastingFailure(answer);
  }
}
