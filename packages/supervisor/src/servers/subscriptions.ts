import type { Client } from "../calls/client.ts";

interface Subscription {
  server: string;
  uri: string;
  client: Client;
}

/** Who wants updates of which resource. Kept here, so that they outlast a server's restart. */
export class Subscriptions {
  #all: Subscription[] = [];

  add(subscription: Subscription): void {
    const { client, uri, server } = subscription;
    if (!this.#all.some((each) => each.client === client && each.uri === uri && each.server === server))
      this.#all.push(subscription);
  }

  /** Drops one of a client's subscriptions, or all of them, and returns the servers concerned. */
  remove(client: Client, uri?: string): string[] {
    const matches = (each: Subscription) => each.client === client && (uri === undefined || each.uri === uri);
    const servers = this.#all.filter(matches).map(({ server }) => server);
    this.#all = this.#all.filter((each) => !matches(each));
    return [...new Set(servers)];
  }

  urisOn(server: string, owner?: Client): string[] {
    return [...new Set(this.#on(server, owner).map(({ uri }) => uri))];
  }

  /** An update may name a part of what was subscribed to. */
  announce(server: string, uri: string, owner?: Client): void {
    const concerned = this.#on(server, owner).filter((each) => uri === each.uri || uri.startsWith(`${each.uri}/`));
    for (const client of new Set(concerned.map((each) => each.client)))
      client.notify("notifications/resources/updated", { uri });
  }

  #on(server: string, owner: Client | undefined): Subscription[] {
    return this.#all.filter((each) => each.server === server && (!owner || each.client === owner));
  }
}
