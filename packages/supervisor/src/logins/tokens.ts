import {
  type AddClientAuthentication,
  assertSecureTokenEndpoint,
  createPrivateKeyJwtAuth,
  type FetchLike,
  type OAuthTokens,
  refreshAuthorization,
  selectClientAuthMethod,
} from "@modelcontextprotocol/client";
import type { OAuthConfig } from "../config/oauth.ts";
import type { SavedLogin } from "./store.ts";

/** A token is replaced a little early, so that it does not expire on its way to the server. */
const EARLY_MS = 30_000;

/** The part of a login that each new token changes. */
export function tokenFields({ access_token, refresh_token, scope, expires_in }: OAuthTokens, askedFor?: string) {
  const lifeMs = (expires_in ?? 0) * 1000;
  return {
    accessToken: access_token,
    refreshToken: refresh_token,
    scope: scope ?? askedFor,
    renewAt: lifeMs > 0 ? Math.round(Date.now() + lifeMs - Math.min(EARLY_MS, lifeMs / 10)) : undefined,
  };
}

/** How a client with a key proves itself. One without is left to the SDK. */
export function keyProof({ clientId, privateKey, signingAlgorithm }: OAuthConfig): AddClientAuthentication | undefined {
  if (!clientId || !privateKey) return undefined;
  // A variable in the `env` file has one line, so its line breaks are written as `\n`.
  const key = privateKey.replaceAll("\\n", "\n");
  return createPrivateKeyJwtAuth({ issuer: clientId, subject: clientId, privateKey: key, alg: signingAlgorithm });
}

function clientOf({ client }: SavedLogin, config: OAuthConfig): SavedLogin["client"] {
  return client.client_id === config.clientId ? { ...client, client_secret: config.clientSecret } : client;
}

function metadataOf({ service }: SavedLogin) {
  return {
    issuer: service.issuer,
    token_endpoint: service.tokenUrl,
    token_endpoint_auth_methods_supported: service.authMethods,
    // The SDK's type asks for these two, which only a login in the browser reads.
    authorization_endpoint: service.issuer,
    response_types_supported: [],
  };
}

/** Trades the refresh token, at the service that issued it, whichever the server names today. */
export async function refreshed(saved: SavedLogin, config: OAuthConfig, fetchFn: FetchLike): Promise<SavedLogin> {
  const tokens = await refreshAuthorization(saved.service.issuer, {
    metadata: metadataOf(saved),
    clientInformation: clientOf(saved, config),
    refreshToken: saved.refreshToken ?? "",
    resource: saved.resource,
    addClientAuthentication: keyProof(config),
    fetchFn,
  });
  return { ...saved, ...tokenFields(tokens, saved.scope) };
}

/** Asks the service to end a login's tokens (RFC 7009), and returns whether it did. */
export async function revoke(saved: SavedLogin, config: OAuthConfig, fetchFn: FetchLike): Promise<boolean> {
  const { revocationUrl, authMethods = [] } = saved.service;
  if (!revocationUrl) return false;
  const url = assertSecureTokenEndpoint(revocationUrl);
  const client = clientOf(saved, config);
  const method = selectClientAuthMethod(client, authMethods);
  const proof = keyProof(config);
  const end = async (token: string) => {
    const headers = new Headers();
    const body = new URLSearchParams({ token, client_id: client.client_id });
    if (proof) await proof(headers, body, url, metadataOf(saved));
    else if (method === "client_secret_post") body.set("client_secret", client.client_secret ?? "");
    else if (method === "client_secret_basic")
      headers.set("authorization", `Basic ${btoa(`${client.client_id}:${client.client_secret}`)}`);
    return (await fetchFn(url, { method: "POST", headers, body })).ok;
  };
  // Some services revoke only refresh tokens, which is what ends a login.
  const [ended = false] = await Promise.all([saved.refreshToken ?? [], saved.accessToken].flat().map(end));
  return ended;
}
