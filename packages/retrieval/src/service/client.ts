import { setTimeout as sleep } from "node:timers/promises";
import { systemCode } from "@docent/common/errors";
import { tryParseJson } from "@docent/common/json";
import { readBody } from "@docent/common/net/body";
import { causeOf, HttpClient, parseWebUrl } from "@docent/common/net/http";
import type { ProviderContext } from "../embedder/context.ts";
import { type Timings, waitAfter } from "../embedder/timings.ts";
import { normalize } from "../vectors.ts";
import { PROTOCOLS, type Protocol } from "./protocols.ts";

/** TEI's default. */
const MAX_BATCH = 32;
/** JSON takes at most six bytes a character, so a full batch stays under TEI's 2 MB. */
const MAX_CHARACTERS = 10_000;
const MIN_CHARACTERS = 64;
const MAX_REPLY_BYTES = 16 << 20;
const MAX_TRIES = 7;
/** llama.cpp, Ollama and OpenAI say this with a 400 or a 500. */
const SAYS_TOO_LARGE = /too (large|long|many)|context (length|size|window)|batch size|maximum.*(token|input)/i;

class TooLarge extends Error {}

/** Gets vectors from a `tei` or `openai` service, within whatever limits the service turns out to have. */
export class ServiceClient {
  /** The address without its credentials or query. */
  readonly address: string;
  readonly #url: URL;
  readonly #protocol: Protocol;
  readonly #model: string | undefined;
  readonly #apiKey: string;
  readonly #timings: Timings;
  readonly #http: HttpClient;
  #batch = MAX_BATCH;

  constructor({ config, env, timings }: ProviderContext) {
    const url = parseWebUrl(config.url?.trim() ?? "");
    if (!url) throw new Error(`The provider "${config.provider}" needs "embeddings.url", as in http://localhost:8080.`);
    this.#protocol = config.provider === "tei" ? PROTOCOLS.tei : PROTOCOLS.openai;
    url.pathname = this.#protocol.route(url.pathname.replace(/\/+$/, ""));
    this.address = url.origin + url.pathname;
    this.#url = url;
    this.#model = config.model;
    this.#apiKey = config.apiKey?.trim() ?? "";
    this.#timings = timings;
    this.#http = new HttpClient({ env, silenceMs: timings.request });
  }

  /** Unit vectors for texts that are not blank, asked for in order. */
  async embed(texts: readonly string[], signal: AbortSignal): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    while (vectors.length < texts.length) {
      const batch = texts.slice(vectors.length, vectors.length + this.#batch).map((text) => cut(text, MAX_CHARACTERS));
      vectors.push(...(await this.#fit(batch, signal)).vectors);
    }
    return vectors;
  }

  /** Halves a batch that is refused for its size, and in the end a text. */
  async #fit(texts: string[], signal: AbortSignal): Promise<{ vectors: Float32Array[]; shortened: boolean }> {
    try {
      return { vectors: await this.#ask(texts, signal), shortened: false };
    } catch (error) {
      if (!(error instanceof TooLarge)) throw error;
      const [text = ""] = texts;
      if (texts.length === 1) {
        if (text.length <= MIN_CHARACTERS) throw error;
        return { ...(await this.#fit([cut(text, text.length >> 1)], signal)), shortened: true };
      }
    }
    const half = Math.ceil(texts.length / 2);
    const first = await this.#fit(texts.slice(0, half), signal);
    const second = await this.#fit(texts.slice(half), signal);
    const shortened = first.shortened || second.shortened;
    // Where no one text was at fault, the service takes smaller batches.
    if (!shortened) this.#batch = Math.min(this.#batch, half);
    return { vectors: [...first.vectors, ...second.vectors], shortened };
  }

  async #ask(texts: string[], signal: AbortSignal): Promise<Float32Array[]> {
    const body = JSON.stringify(this.#protocol.request(texts, this.#model));
    for (let tries = 1; ; tries++) {
      const { status, text, retryAfter } = await this.#post(body, signal);
      if (status === 200) {
        const { data } = this.#protocol.vectors.safeParse(tryParseJson(text));
        if (data?.length !== texts.length) throw new Error("its answer is not one vector for each text");
        return data.map((numbers) => normalize(Float32Array.from(numbers)));
      }
      if (status !== 429 || tries === MAX_TRIES) throw this.#failure(status, text);
      const backOff = waitAfter(tries, this.#timings.serviceBusy) * (0.75 + Math.random() / 2);
      await sleep(Math.min(Math.max(retryAfter, backOff), this.#timings.request), undefined, { signal });
    }
  }

  async #post(body: string, signal: AbortSignal) {
    const headers: Record<string, string> = { "content-type": "application/json" };
    if (this.#apiKey) headers.authorization = `Bearer ${this.#apiKey}`;
    for (let tries = 1; ; tries++) {
      try {
        const reply = await this.#http.send(this.#url, { headers, body, signal });
        const retryAfter = Number(reply.headers["retry-after"]) * 1000 || 0;
        return { status: reply.statusCode ?? 0, text: String(await readBody(reply, MAX_REPLY_BYTES)), retryAfter };
      } catch (error) {
        // A kept connection that the service has just closed is no outage.
        if (tries > 1 || systemCode(error) !== "ECONNRESET") throw new Error(this.#redact(causeOf(error)));
      }
    }
  }

  #failure(status: number, text: string): Error {
    // Services quote a part of a key that they refuse, so their words are left out.
    if (status === 401 || status === 403) return new Error(`it answered ${status}; check "embeddings.apiKey"`);
    const message = `it answered ${status} ${this.#redact(text).replace(/\s+/g, " ").slice(0, 200)}`.trim();
    const tooLarge =
      status === 413 || status === 422 || ((status === 400 || status === 500) && SAYS_TOO_LARGE.test(text));
    return tooLarge ? new TooLarge(message) : new Error(message);
  }

  #redact(text: string): string {
    const secrets = [this.#apiKey, this.#url.password, this.#url.search.slice(1)].filter(Boolean);
    return secrets
      .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret)])
      .reduce((rest, secret) => rest.replaceAll(secret, "***"), text);
  }
}

/** Going through UTF-8 replaces half a surrogate pair, for which a service would refuse the whole batch. */
function cut(text: string, length: number): string {
  return Buffer.from(text.trim().slice(0, length)).toString();
}
