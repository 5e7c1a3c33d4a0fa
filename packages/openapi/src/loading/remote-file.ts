import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@docent/common/errors";
import { isLoopback } from "@docent/common/net/proxy";
import { decodeText } from "@docent/common/text";
import { type Access, type Copy, download } from "./download.ts";
import { Unreadable } from "./limits.ts";
import { CachedUrl } from "./url-cache.ts";

const FIRST_DOWNLOAD_MS = 30_000;
/** After the first try, an answer waits this long for the server; the check then goes on behind it. */
const PATIENCE_MS = 2000;
const TRUST_MS = 60_000;
const RETRY_MS = 5000;

/** A document at a URL, kept on disk and revalidated. */
export class RemoteFile {
  readonly #cache: CachedUrl;
  #copy: Copy | undefined;
  /** The last copy that proved good, which is the one on disk. */
  #saved: Copy | undefined;
  #confirmedAt: number;
  #nextCheck = 0;
  #checking: Promise<void> | undefined;
  #failure: string | undefined;
  #unread = true;

  constructor(
    private readonly url: string,
    private readonly access: Access,
    cacheFolder: string,
  ) {
    this.#cache = new CachedUrl(cacheFolder, url, access.headersFor(new URL(url)));
    const saved = this.#cache.read();
    this.#saved = saved;
    this.#copy = saved;
    this.#confirmedAt = saved?.savedAt ?? 0;
  }

  /** Why the copy may be out of date. */
  get staleness(): string | undefined {
    if (!this.#copy || !this.#failure) return undefined;
    const time = new Date(this.#confirmedAt).toISOString().slice(0, 16).replace("T", " ");
    return `${this.#failure}, so this is the cached copy from ${time} UTC and may be stale`;
  }

  /** Asks the server if that is due, and says whether there is anything new to read. */
  async revalidate(eager: boolean, signal: AbortSignal): Promise<boolean> {
    if (!this.#checking && (eager || Date.now() >= this.#nextCheck)) {
      this.#checking = this.#check(signal).finally(() => {
        this.#checking = undefined;
      });
      await (this.#copy || this.#failure ? this.#waitBriefly(this.#checking) : this.#checking);
    }
    return this.#unread;
  }

  read(): { text: string; url: string } {
    this.#unread = false;
    if (this.#copy) return { text: decodeText(this.#copy.body), url: this.#copy.url };
    const refused = this.#cache.tooNew ? ", and its cached copy is from a newer Docent; upgrade to read that" : "";
    throw new Unreadable(`${this.#failure}${refused}`);
  }

  /** Call it once the content has proved good, so that a login page never replaces a spec on disk. */
  keep(): void {
    if (this.#copy && this.#copy !== this.#saved) this.#cache.write(this.#copy);
    this.#saved = this.#copy;
  }

  /** Goes back to the last good copy, if the current one is another. */
  fallBack(cause: string): boolean {
    if (!this.#saved || this.#saved === this.#copy) return false;
    this.#copy = this.#saved;
    this.#failure = `what the server sends now is broken (${cause})`;
    return true;
  }

  async #waitBriefly(check: Promise<void>): Promise<void> {
    const late = sleep(PATIENCE_MS, true, { ref: false });
    if (await Promise.race([check, late])) this.#failure ??= "the server is slow to answer";
  }

  async #check(signal: AbortSignal): Promise<void> {
    const started = Date.now();
    const failedBefore = this.#failure;
    try {
      const limit = AbortSignal.any([signal, AbortSignal.timeout(FIRST_DOWNLOAD_MS)]);
      const copy = await download(this.url, this.access, this.#copy, limit);
      const isSame = this.#copy?.url === copy.url && this.#copy.body.equals(copy.body);
      if (!isSame) this.#unread = true;
      else if (this.#saved === this.#copy) this.#saved = copy;
      this.#copy = copy;
      this.#failure = undefined;
      this.#confirmedAt = Date.now();
    } catch (error) {
      this.#failure = messageOf(error);
      if (!this.#copy && failedBefore !== this.#failure) this.#unread = true;
    }
    const wasQuick = Date.now() - started < PATIENCE_MS;
    // A server on this machine is one that the user is working on, and costs little to ask.
    if (wasQuick && isLoopback(new URL(this.url))) this.#nextCheck = 0;
    else this.#nextCheck = Date.now() + (wasQuick && this.#failure ? RETRY_MS : TRUST_MS);
  }
}
