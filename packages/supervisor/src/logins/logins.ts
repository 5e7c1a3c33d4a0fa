import { rmSync } from "node:fs";
import { DocentError } from "@docent/common/errors";
import { commandFor } from "../calls/failures.ts";
import { oauthConfig } from "../config/oauth.ts";
import type { ServerConfig } from "../config/schema.ts";
import type { Host } from "../supervision/host.ts";
import type { BrowserLogin } from "./browser-login.ts";
import type { LoginSettings, ServerLogin } from "./server-login.ts";
import { loginFilesOf, type SavedLogin } from "./store.ts";

/** What a server logs in with, or why it has no login. */
export function loginSettingsOf({ url, command, type, headers, oauth }: ServerConfig): LoginSettings | string {
  if (!url || command) return "it is a program on this machine";
  if (type === "rest") return "it is a REST server";
  if (oauth?.enabled === false) return 'its "oauth.enabled" is false';
  if (Object.keys(headers).some((name) => name.toLowerCase() === "authorization"))
    return 'its "headers" already have an Authorization';
  return { url, headers, oauth: oauth ?? oauthConfig.parse({}) };
}

/** Every server's login. The code that speaks OAuth is loaded on first use, so that an idle supervisor stays small. */
export class Logins {
  /** They outlast config edits, or an old and a new connection could both refresh one token. */
  readonly #logins = new Map<string, ServerLogin>();
  readonly #underWay = new Map<string, BrowserLogin>();

  constructor(private readonly host: Host) {}

  async of(server: string, settings: LoginSettings): Promise<ServerLogin> {
    const { ServerLogin } = await import("./server-login.ts");
    const key = JSON.stringify([server, settings.url]);
    const login = this.#logins.get(key) ?? new ServerLogin(this.host, server, settings);
    login.settings = settings;
    this.#logins.set(key, login);
    return login;
  }

  /** A server has one login under way, so this ends an earlier one. */
  async create(server: string, settings: LoginSettings): Promise<BrowserLogin> {
    const { BrowserLogin } = await import("./browser-login.ts");
    const attempt = new BrowserLogin(this.host, await this.of(server, settings));
    this.#underWay.get(server)?.abandon("a newer one took its place");
    this.#underWay.set(server, attempt);
    return attempt;
  }

  /** The last login that was begun for a server. */
  latest(server: string): BrowserLogin {
    const attempt = this.#underWay.get(server);
    if (attempt) return attempt;
    const fix = `Run ${commandFor("login", server)}.`;
    throw new DocentError("RESOURCE_NOT_FOUND", `No login to ${server} is under way.`, { fix });
  }

  /** Deletes a server's tokens, and then asks their service to revoke them. The server may have left the config. */
  async end(server: string, settings: LoginSettings | undefined): Promise<{ loggedOut: boolean; revoked: boolean }> {
    this.#underWay.get(server)?.abandon("a logout ended it");
    for (const login of this.#logins.values()) if (login.server === server) await login.forget();
    const files = loginFilesOf(this.host.paths, server);
    const saved = files.flatMap((file) => file.peek() ?? []);
    for (const { path } of files) rmSync(path, { force: true });
    const revoked = await Promise.all(saved.map((login) => this.#revoke(login, settings).catch(() => false)));
    return { loggedOut: files.length > 0, revoked: revoked.length > 0 && revoked.every(Boolean) };
  }

  async #revoke(saved: SavedLogin, current: LoginSettings | undefined): Promise<boolean> {
    const [{ revoke }, { oauthFetch }] = await Promise.all([import("./tokens.ts"), import("./oauth-fetch.ts")]);
    const { url } = saved;
    const settings = current?.url === url ? current : { url, headers: {}, oauth: oauthConfig.parse({}) };
    return revoke(saved, settings.oauth, oauthFetch(this.host, settings));
  }
}
