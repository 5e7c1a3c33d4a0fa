import { isObject, type JsonObject } from "@docent/common/json";
import type { RequestId } from "@docent/common/wire/messages";
import type { Client } from "../calls/client.ts";
import type { Resources } from "../catalog/resources.ts";

/** The SDK serves the newer era's `subscriptions/listen` itself, but the servers behind must be told what is wanted. */
export class Listeners {
  readonly #uris = new Map<RequestId, string[]>();

  constructor(
    private readonly resources: Resources,
    private readonly client: Client,
  ) {}

  /** Resolves once the servers have been told. */
  async open(id: RequestId, params: JsonObject | undefined): Promise<void> {
    const wanted = isObject(params?.notifications) ? params.notifications.resourceSubscriptions : undefined;
    const uris = Array.isArray(wanted) ? wanted.map(String) : [];
    this.#uris.set(id, uris);
    const exchange = { client: this.client, capabilities: {}, signal: this.client.closed };
    await Promise.allSettled(uris.map((uri) => this.resources.subscribe(uri, exchange)));
  }

  close(id: RequestId): void {
    const uris = this.#uris.get(id) ?? [];
    this.#uris.delete(id);
    const stillWanted = [...this.#uris.values()].flat();
    for (const uri of uris) if (!stillWanted.includes(uri)) this.resources.unsubscribe(this.client, uri);
  }
}
