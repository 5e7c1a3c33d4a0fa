import { messageOf } from "@docent/common/errors";
import type { HttpStatus } from "../../lifecycle/status.ts";
import type { Services } from "../services.ts";
import type { Control } from "../socket-routes.ts";
import type { TeamServer } from "./server.ts";

/** Runs the HTTP server while the config asks for one. Its code is loaded only then. */
export class TeamAccess {
  #running: { server: TeamServer; address: string } | undefined;
  #error: string | undefined;
  #queue = Promise.resolve();

  constructor(
    private readonly services: Services,
    private readonly control: Control,
  ) {
    services.config.onChange(() => void this.follow());
  }

  get openRequests(): number {
    return this.#running?.server.openRequests ?? 0;
  }

  status(): HttpStatus | undefined {
    return this.#running?.server.status() ?? (this.#error === undefined ? undefined : { error: this.#error });
  }

  follow(): Promise<void> {
    this.#queue = this.#queue
      .then(() => this.#apply())
      .catch((error) => {
        this.#error = `HTTP is off: ${messageOf(error)}`;
        this.services.log.error(this.#error);
      });
    return this.#queue;
  }

  close(): void {
    this.#running?.server.close();
    this.#running = undefined;
  }

  async #apply(): Promise<void> {
    const { current, faults } = this.services.config;
    const { http } = current;
    const address = http?.token?.trim() && `${http.host} ${http.port}`;
    this.#error = undefined;
    if (address && address === this.#running?.address) return;
    this.close();
    if (faults.has("http")) throw new Error(faults.get("http"));
    if (!http || this.control.isClosing()) return;
    if (!address)
      throw new Error('it never starts without a token. Set "http.token", for example to "${DOCENT_TOKEN}".');
    const { TeamServer } = await import("./server.ts");
    const server = new TeamServer(this.services, this.control);
    await server.listen(http);
    this.#running = { server, address };
  }
}
