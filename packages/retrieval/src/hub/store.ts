import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { readJson, writeAtomic } from "@docent/common/files";
import { causeOf } from "@docent/common/net/network";
import { shortHash } from "@docent/common/paths";
import { readEmbeddingsStatus } from "@docent/common/settings/embeddings-status";
import * as z from "zod";
import type { Provision } from "../embeddings/provision.ts";
import { waitAfter } from "../embeddings/timings.ts";
import { NotStaticError } from "../static/layout.ts";
import { faultIn } from "../static/model.ts";
import { type HubAccess, hubAccess, Refusal } from "./access.ts";
import { Claim } from "./claim.ts";
import type { Progress } from "./client.ts";

const failureRecord = z.object({
  version: z.literal(1),
  /** A hash of the endpoint, token and proxies, so that a change to any of them is tried at once. */
  access: z.string(),
  failures: z.number(),
  retryAt: z.number(),
  detail: z.string(),
});

/** One hub model in the data folder, which every daemon shares. Its `v1` folder appears whole or not at all. */
export class ModelStore {
  readonly #name: string;
  readonly #provision: Provision;
  readonly #access: HubAccess;
  readonly #accessHash: string;
  readonly #home: string;
  readonly #folder: string;
  readonly #failureFile: string;

  constructor(name: string, provision: Provision) {
    this.#name = name;
    this.#provision = provision;
    this.#access = hubAccess(provision.env);
    this.#accessHash = shortHash(JSON.stringify(this.#access));
    this.#home = join(provision.paths.data, "models", name.replace("/", "--"));
    this.#folder = join(this.#home, "v1");
    this.#failureFile = join(this.#home, "failure.json");
  }

  /** The model's folder, once this process or another has downloaded it. */
  async obtain(): Promise<string> {
    const { config, paths, timings, signal, report } = this.#provision;
    let reported: string | undefined;
    while (!existsSync(this.#folder)) {
      signal.throwIfAborted();
      const obstacle = this.#obstacle();
      if (obstacle) {
        if (obstacle !== reported) report({ state: "unavailable", detail: obstacle });
        reported = obstacle;
        await sleep(timings.recheck, undefined, { signal, ref: false });
        continue;
      }
      reported = undefined;
      const claim = Claim.take(this.#home, timings.abandoned);
      if (claim) {
        await this.#download(claim);
        continue;
      }
      const { receivedBytes, totalBytes } = readEmbeddingsStatus(paths, config);
      report({ state: "downloading", receivedBytes, totalBytes, relayed: true });
      await sleep(timings.progress * (0.5 + Math.random()), undefined, { signal });
    }
    return this.#folder;
  }

  /** The model worked when it arrived, so a fault in it is damage, which a new download mends. */
  async discardIfDamaged(): Promise<void> {
    if (await faultIn(this.#folder).catch(() => undefined)) rmSync(this.#folder, { recursive: true, force: true });
  }

  #obstacle(): string | undefined {
    if (this.#access.offline) return `${this.#name} is not downloaded, since HF_HUB_OFFLINE is set.`;
    const failure = this.#lastFailure();
    const wait = (failure?.retryAt ?? 0) - Date.now();
    // A longer wait than any that is set means that the clock was put back.
    return wait > 0 && wait <= this.#provision.timings.hubRefused.longest ? failure?.detail : undefined;
  }

  #lastFailure() {
    const { data } = failureRecord.safeParse(readJson(this.#failureFile));
    return data?.access === this.#accessHash ? data : undefined;
  }

  async #download(claim: Claim): Promise<void> {
    const { timings, signal, report } = this.#provision;
    const progress: Progress = { receivedBytes: 0 };
    const lost = new AbortController();
    const beat = () => (claim.renew() ? report({ state: "downloading", ...progress }) : lost.abort());
    const heartbeat = setInterval(beat, timings.progress);
    try {
      // Another process may have finished, or failed, just before the claim was made.
      if (existsSync(this.#folder)) return rmSync(claim.folder, { recursive: true, force: true });
      if (this.#obstacle()) return;
      beat();
      const { downloadModel } = await import("./download.ts");
      const transfer = { progress, stall: timings.stall, signal: AbortSignal.any([signal, lost.signal]) };
      await downloadModel(this.#name, claim.folder, this.#access, transfer);
      renameSync(claim.folder, this.#folder);
      rmSync(this.#failureFile, { force: true });
    } catch (error) {
      if (!signal.aborted && claim.renew()) this.#recordFailure(error, claim);
    } finally {
      clearInterval(heartbeat);
      claim.release();
    }
  }

  #recordFailure(error: unknown, claim: Claim): void {
    const { hubRefused, hubUnreachable } = this.#provision.timings;
    const refused = error instanceof Refusal || error instanceof NotStaticError;
    if (refused) for (const file of readdirSync(claim.folder)) rmSync(join(claim.folder, file), { recursive: true });
    const failures = (this.#lastFailure()?.failures ?? 0) + 1;
    const retryAt = Date.now() + waitAfter(failures, refused ? hubRefused : hubUnreachable);
    const when = `${new Date(retryAt).toISOString().slice(0, 16).replace("T", " ")} UTC`;
    const detail =
      error instanceof NotStaticError
        ? `The model ${this.#name} cannot be used: ${error.message}.`
        : `${this.#name} could not be downloaded: ${causeOf(error)}. The next try is at ${when}; "embeddings.model" can name a folder instead.`;
    writeAtomic(this.#failureFile, JSON.stringify({ version: 1, access: this.#accessHash, failures, retryAt, detail }));
  }
}
