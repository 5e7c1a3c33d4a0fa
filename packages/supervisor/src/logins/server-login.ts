import { DocentError, messageOf } from "@docent/common/errors";
import type { StateFile } from "@docent/common/state-file";
import {
  computeScopeUnion,
  extractWWWAuthenticateParams,
  isStrictScopeSuperset,
  OAuthError,
} from "@modelcontextprotocol/client";
import { loginRequired } from "../calls/failures.ts";
import type { OAuthConfig } from "../config/oauth.ts";
import type { Host } from "../supervision/host.ts";
import { Authorization, type AuthorizationOptions } from "./authorization.ts";
import { oauthFetch } from "./oauth-fetch.ts";
import { reasonOf } from "./reasons.ts";
import { loginFile, type SavedLogin } from "./store.ts";
import { refreshed } from "./tokens.ts";

/** Errors of a service that say nothing of the login. */
const PASSING = ["server_error", "temporarily_unavailable", "too_many_requests"];

export interface LoginSettings {
  url: string;
  headers: Record<string, string>;
  oauth: OAuthConfig;
}

/** One server's tokens, which all of its copies share. Only the supervisor holds one, so refreshes cannot race. */
export class ServerLogin {
  readonly file: StateFile<SavedLogin>;
  #saved: SavedLogin | undefined;
  /** Why the stored login is of no more use. It stays on disk until another replaces it. */
  #spent: string | undefined;
  #renewing: Promise<void> | undefined;
  /** What the server's refusals have said about the login that it wants. */
  readonly #asked: { resourceMetadataUrl?: string; scope?: string; widerScope?: string } = {};

  constructor(
    private readonly host: Host,
    readonly server: string,
    public settings: LoginSettings,
  ) {
    this.file = loginFile(host.paths, server, settings.url);
    const stored = this.file.inspect();
    if ("error" in stored) this.#spent = stored.error.cause;
    if (stored.state === "ok" && stored.value.url === settings.url) this.#use(stored.value);
  }

  /** The stored login, while the service has not refused it. */
  get working(): SavedLogin | undefined {
    return this.#spent ? undefined : this.#saved;
  }

  /** The token for the next request. One that cannot be renewed is still sent, since only the server knows its end. */
  async token(): Promise<string | undefined> {
    const isDue = Date.now() >= (this.working?.renewAt ?? Number.POSITIVE_INFINITY);
    if (isDue && this.#canRenew) await this.#renew().catch(() => {});
    return this.#saved?.accessToken;
  }

  /** Takes a 401 for the token `sent`. Resolves once there is another to try. */
  async onUnauthorized(response: Response, sent: string | undefined): Promise<void> {
    this.note(response);
    if (this.#saved && this.#saved.accessToken !== sent) return;
    if (this.#canRenew) return this.#renew();
    if (this.#saved) this.#spent ??= "Its token has expired or was revoked.";
    throw this.required();
  }

  /** Keeps what a refusal says, for the next login. */
  note(response: Response): void {
    const { resourceMetadataUrl, scope, error } = extractWWWAuthenticateParams(response);
    const asked = this.#asked;
    asked.resourceMetadataUrl = resourceMetadataUrl?.href ?? asked.resourceMetadataUrl;
    if (error === "insufficient_scope") asked.widerScope = computeScopeUnion(asked.widerScope, scope);
    else asked.scope = scope ?? asked.scope;
  }

  /** The error for a 403, where that is about the login. */
  forbidden(response: Response): DocentError | undefined {
    const { scope, error } = extractWWWAuthenticateParams(response);
    this.note(response);
    if (error !== "insufficient_scope") return this.#saved ? undefined : this.required("It answered 403.");
    if (!this.#saved || isStrictScopeSuperset(scope, this.#saved.scope))
      return this.required(scope && `This call takes the scope "${scope}".`);
    const cause = `${this.server} says that the login's scopes (${this.#saved.scope ?? "none"}) are too few, and names no other.`;
    return new DocentError("FORBIDDEN", cause, { fix: 'Check your rights at the service, and "oauth.scopes".' });
  }

  required(reason = this.#spent): DocentError {
    return loginRequired(this.server, reason);
  }

  /** A new run of the OAuth flow, which asks for all that the server has wanted so far. */
  authorization(browser: Pick<AuthorizationOptions, "redirectUri" | "keepsClient"> = {}): Authorization {
    const { url, oauth } = this.settings;
    const { resourceMetadataUrl = this.#saved?.resourceMetadataUrl, scope, widerScope } = this.#asked;
    const held = this.#saved?.scope;
    const base = oauth.scopes?.join(" ") ?? computeScopeUnion(held, scope);
    return new Authorization({
      ...browser,
      server: this.server,
      url,
      config: oauth,
      fetchFn: oauthFetch(this.host, this.settings),
      scope: widerScope ? computeScopeUnion(base, held, widerScope) : base,
      resourceMetadataUrl,
      earlier: this.#saved,
    });
  }

  save(login: SavedLogin): void {
    this.file.write(login);
    this.#asked.widerScope = undefined;
    this.#use(login);
  }

  /** Waits out a refresh, whose new tokens would otherwise outlive the logout. */
  async forget(): Promise<void> {
    await this.#renewing?.catch(() => {});
    this.#saved = undefined;
    this.#spent = undefined;
  }

  get #needsNoUser(): boolean {
    return this.settings.oauth.grant === "client_credentials";
  }

  get #canRenew(): boolean {
    return this.#needsNoUser || this.working?.refreshToken !== undefined;
  }

  #use(login: SavedLogin): void {
    const { accessToken, refreshToken, client } = login;
    this.host.secrets.learnRotating(this.file.path, [accessToken, refreshToken, client.client_secret]);
    this.#saved = login;
    this.#spent = undefined;
  }

  /** However many calls want a new token, the service is asked once. */
  #renew(): Promise<void> {
    this.#renewing ??= this.#fetchTokens().finally(() => (this.#renewing = undefined));
    return this.#renewing;
  }

  async #fetchTokens(): Promise<void> {
    const before = this.#saved;
    try {
      const renewed = await this.#renewed(before);
      // A login may have come in between.
      if (this.#saved !== before) return;
      this.#use(renewed);
      this.#store(renewed);
    } catch (error) {
      if (this.#saved === before) throw this.#renewalFailure(error);
    }
  }

  async #renewed(saved: SavedLogin | undefined): Promise<SavedLogin> {
    if (saved && !this.#needsNoUser) return refreshed(saved, this.settings.oauth, oauthFetch(this.host, this.settings));
    const authorization = this.authorization();
    await authorization.run();
    return authorization.result();
  }

  /** The old refresh token may be void by now, so the new one is used even if the disk refuses it. */
  #store(login: SavedLogin): void {
    try {
      this.file.write(login);
    } catch (error) {
      this.host.log.warn(`The login to ${this.server} will not survive a restart: ${messageOf(error)}`);
    }
  }

  #renewalFailure(error: unknown): DocentError {
    if (error instanceof DocentError) return error;
    const reason = this.host.secrets.redact(reasonOf(error));
    if (error instanceof OAuthError && !PASSING.includes(error.code) && !this.#needsNoUser) {
      this.#spent = `The last one has expired or was revoked (${reason}).`;
      return this.required();
    }
    const fix = this.#needsNoUser
      ? 'Check its "oauth" key, or try again later.'
      : "The login is kept, so try again later.";
    return new DocentError("DAEMON_UNAVAILABLE", `Docent got no new token for ${this.server}: ${reason}.`, { fix });
  }
}
