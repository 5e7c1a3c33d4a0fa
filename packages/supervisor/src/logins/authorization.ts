import { randomUUID } from "node:crypto";
import { DocentError } from "@docent/common/errors";
import {
  type AddClientAuthentication,
  auth,
  type FetchLike,
  type OAuthClientMetadata,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  type OAuthTokens,
} from "@modelcontextprotocol/client";
import type { OAuthConfig } from "../config/oauth.ts";
import type { SavedLogin } from "./store.ts";
import { keyProof, tokenFields } from "./tokens.ts";

export interface AuthorizationOptions {
  server: string;
  url: string;
  config: OAuthConfig;
  fetchFn: FetchLike;
  scope: string | undefined;
  resourceMetadataUrl: string | undefined;
  /** Absent where there is no user to send to a browser. */
  redirectUri?: string;
  /** The login that it would replace. */
  earlier: SavedLogin | undefined;
  /** Whether the client that Docent registered for the earlier login may serve again. */
  keepsClient?: boolean;
}

const sameIssuer = (a: string, b: string) => a.replace(/\/$/, "") === b.replace(/\/$/, "");

/**
 * One run of the SDK's OAuth flow. All that the SDK saves stays in here until the run has succeeded, so a run that
 * fails leaves the stored login as it was.
 */
export class Authorization implements OAuthClientProvider {
  readonly expectedState = randomUUID();
  readonly redirectUrl: string | undefined;
  readonly clientMetadataUrl: string | undefined;
  readonly clientMetadata: OAuthClientMetadata;
  readonly addClientAuthentication: AddClientAuthentication | undefined;
  /** The SDK's warnings quote a service's replies, and would be logged without redaction. */
  readonly sdkLogger = {};
  /** Where the user approves it. */
  page: URL | undefined;
  #discovery: OAuthDiscoveryState | undefined;
  #issuer = "";
  #client: SavedLogin["client"] | undefined;
  #resource: string | undefined;
  #verifier = "";
  #tokens: OAuthTokens | undefined;

  constructor(private readonly options: AuthorizationOptions) {
    const { config, redirectUri } = options;
    this.redirectUrl = redirectUri;
    this.clientMetadataUrl = config.clientMetadataUrl;
    this.addClientAuthentication = keyProof(config);
    this.clientMetadata = {
      client_name: "Docent",
      redirect_uris: redirectUri ? [redirectUri] : [],
      grant_types: redirectUri ? ["authorization_code", "refresh_token"] : ["client_credentials"],
      response_types: ["code"],
    };
  }

  /** Finds the service and a client. It then sets `page`, or with no user, gets the tokens. */
  async run(reply: { authorizationCode?: string; iss?: string } = {}): Promise<void> {
    const { url, scope, resourceMetadataUrl, fetchFn } = this.options;
    const metadataUrl = resourceMetadataUrl ? new URL(resourceMetadataUrl) : undefined;
    // `saveDiscoveryState` checks the issuer, by a rule that services with tenants can meet.
    const discovery = { resourceMetadataUrl: metadataUrl, skipIssuerMetadataValidation: true };
    await auth(this, { serverUrl: url, scope, fetchFn, ...discovery, ...reply });
  }

  /** What to store after a run that got tokens. */
  result(): SavedLogin {
    if (!this.#tokens || !this.#client || !this.#discovery) throw new Error("the service gave no token");
    const { server, url, config, scope, resourceMetadataUrl, redirectUri } = this.options;
    const { authorizationServerUrl, authorizationServerMetadata: metadata } = this.#discovery;
    const { client_id, client_secret, token_endpoint_auth_method } = this.#client;
    const revocationUrl = metadata && "revocation_endpoint" in metadata ? metadata.revocation_endpoint : undefined;
    return {
      server,
      url,
      service: {
        issuer: this.#issuer,
        tokenUrl: metadata?.token_endpoint ?? new URL("/token", authorizationServerUrl).href,
        revocationUrl: typeof revocationUrl === "string" ? revocationUrl : undefined,
        authMethods: metadata?.token_endpoint_auth_methods_supported,
      },
      resource: this.#resource,
      resourceMetadataUrl,
      client: config.clientId ? { client_id } : { client_id, client_secret, token_endpoint_auth_method },
      redirectUri,
      ...tokenFields(this.#tokens, this.page?.searchParams.get("scope") ?? scope),
    };
  }

  /** Whether the server or its origin published anything about OAuth. */
  get foundService(): boolean {
    return Boolean(this.#discovery?.authorizationServerMetadata ?? this.#discovery?.resourceMetadata);
  }

  // The rest is what the SDK calls.

  clientInformation() {
    const { config, earlier, keepsClient } = this.options;
    const issuer = this.#issuer;
    if (config.clientId) this.#client = { client_id: config.clientId, client_secret: config.clientSecret };
    else if (keepsClient && earlier && sameIssuer(earlier.service.issuer, issuer)) this.#client ??= earlier.client;
    return this.#client && { ...this.#client, issuer };
  }

  saveAuthorizationServerUrl(issuer: string): void {
    const { server, config, earlier } = this.options;
    const knowsSecret = config.clientId !== undefined && earlier?.client.client_id === config.clientId;
    const expected = config.issuer ?? (knowsSecret ? earlier?.service.issuer : undefined);
    if (expected && !sameIssuer(expected, issuer)) {
      const cause = `${server} names the authorisation server ${issuer}, and its client belongs to ${expected}.`;
      throw new DocentError("FORBIDDEN", cause, { fix: 'If you trust the new one, set "oauth.issuer" to it.' });
    }
    this.#issuer = issuer;
  }

  saveClientInformation(client: SavedLogin["client"]): void {
    this.#client = client;
  }

  prepareTokenRequest(scope?: string): URLSearchParams | undefined {
    if (this.redirectUrl) return undefined;
    return new URLSearchParams({ grant_type: "client_credentials", ...(scope && { scope }) });
  }

  /** Without one, the SDK asks the user and does not refresh. */
  tokens(): undefined {
    return undefined;
  }

  saveTokens(tokens: OAuthTokens): void {
    this.#tokens = tokens;
  }

  /** The SDK calls this before it sends a refused code a second time, which a service may take for theft. */
  invalidateCredentials(scope: string): never {
    throw new Error(`the service refused the ${scope === "client" ? "client's id or secret" : "grant"}`);
  }

  state(): string {
    return this.expectedState;
  }

  redirectToAuthorization(page: URL): void {
    this.page = page;
  }

  saveCodeVerifier(verifier: string): void {
    this.#verifier = verifier;
  }

  codeVerifier(): string {
    return this.#verifier;
  }

  /** A tenant's metadata often has its host's issuer. It may not speak for another host. */
  saveDiscoveryState(discovery: OAuthDiscoveryState): void {
    const { origin } = new URL(discovery.authorizationServerUrl);
    if (URL.parse(this.#issuer)?.origin !== origin)
      throw new Error(`the service at ${origin} claims to be another issuer, ${this.#issuer}`);
    this.#discovery = discovery;
  }

  discoveryState(): OAuthDiscoveryState | undefined {
    return this.#discovery;
  }

  saveResourceUrl(resource: string): void {
    this.#resource = resource;
  }
}
