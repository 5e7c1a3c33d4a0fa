import { DocentError } from "@docent/common/errors";
import type { AuthProvider, FetchLike } from "@modelcontextprotocol/client";
import type { ServerLogin } from "./server-login.ts";

/** What one connection's transport needs in order to use a login. */
export class TransportAuth {
  /** The last error about the login. The SDK wraps or replaces some errors on their way out of a handshake. */
  refusal: DocentError | undefined;
  /** The SDK does not say which token a 401 refused, and one that has been replaced since needs no refresh. */
  readonly #refusedTokens = new WeakMap<Response, string | undefined>();

  constructor(
    readonly login: ServerLogin,
    private readonly send: FetchLike,
  ) {}

  readonly authProvider: AuthProvider = {
    token: () => this.login.token(),
    onUnauthorized: ({ response }) =>
      this.login.onUnauthorized(response, this.#refusedTokens.get(response)).catch((error) => this.#refuse(error)),
  };

  readonly fetch: FetchLike = async (url, init) => {
    const response = await this.send(url, init);
    if (response.status === 401)
      this.#refusedTokens.set(response, new Headers(init?.headers).get("authorization")?.replace(/^Bearer /, ""));
    const refusal = response.status === 403 && this.login.forbidden(response);
    if (!refusal) return response;
    await response.body?.cancel();
    return this.#refuse(refusal);
  };

  #refuse(error: unknown): never {
    if (error instanceof DocentError) this.refusal = error;
    throw error;
  }
}
