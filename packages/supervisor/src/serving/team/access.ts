import { messageOf } from "@docent/common/errors";
import type { Services } from "../services.ts";
import type { Control } from "../socket-routes.ts";
import type { HttpStatus } from "../status.ts";
import type { TeamServer } from "./server.ts";

/** A port may be held for a moment, and an address may come up after boot. */
const RETRY_MS = 1000;

/** Runs the HTTP server while the config asks for one. Its code is loaded only then. */
export class TeamAccess {
  #running: { server: TeamServer; address: string; token: string } | undefined;
  #error: string | undefined;
  #queue = Promise.resolve();
  #retry: NodeJS.Timeout | undefined;

  constructor(
    private readonly services: Services,
    private readonly control: Control,
  ) {
    services.config.onChange(() => void this.follow());
  }

  get openRequests(): number {
    return this.#running?.server.endpoint.callsInFlight ?? 0;
  }

  status(): HttpStatus | undefined {
    return this.#running?.server.status() ?? (this.#error === undefined ? undefined : { error: this.#error });
  }

  follow(): Promise<void> {
    this.#queue = this.#queue.then(async () => {
      const error = await this.#apply().then(
        () => undefined,
        (cause) => `HTTP is off: ${messageOf(cause)}`,
      );
      if (error !== undefined && error !== this.#error) this.services.log.error(error);
      this.#error = error;
    });
    return this.#queue;
  }

  close(): void {
    clearTimeout(this.#retry);
    this.#running?.server.close();
    this.#running = undefined;
  }

  async #apply(): Promise<void> {
    const { current, faults } = this.services.config;
    const { http } = current;
    const token = http?.token?.trim();
    const address = `${http?.host} ${http?.port}`;
    if (token && address === this.#running?.address) {
      if (token !== this.#running.token) this.#running.server.endpoint.endStreams();
      this.#running.token = token;
      return;
    }
    this.close();
    if (faults.has("http")) throw new Error(faults.get("http"));
    if (!http || this.control.isClosing()) return;
    if (!token) throw new Error('it never starts without a token. Set "http.token", for example to "${DOCENT_TOKEN}".');
    const { TeamServer } = await import("./server.ts");
    const server = new TeamServer(this.services, this.control);
    await server.listen(http).catch((error) => {
      this.#retry = setTimeout(() => void this.follow(), RETRY_MS).unref();
      throw error;
    });
    this.#running = { server, address, token };
  }
}
