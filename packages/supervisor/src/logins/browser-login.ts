import { DocentError, messageOf, systemCode } from "@docent/common/errors";
import { isLoopback } from "@docent/common/net/proxy";
import { RegistrationRejectedError } from "@modelcontextprotocol/client";
import { commandFor } from "../calls/failures.ts";
import type { Host } from "../supervision/host.ts";
import type { Authorization } from "./authorization.ts";
import { ANY_PORT, type Callback, listenAt, replyIn } from "./callback.ts";
import { clause, reasonOf } from "./reasons.ts";
import type { ServerLogin } from "./server-login.ts";

/** One login, from the page that the user is sent to until the tokens are stored. */
export class BrowserLogin {
  /** Resolves with the scopes that were granted. */
  readonly done: Promise<string | undefined>;
  #succeed: (scope: string | undefined) => void = () => {};
  #fail: (error: DocentError) => void = () => {};
  #authorization: Authorization | undefined;
  #callback: Callback | undefined;
  #timer: NodeJS.Timeout | undefined;
  #isWaiting = true;

  constructor(
    private readonly host: Host,
    private readonly login: ServerLogin,
  ) {
    this.done = new Promise((resolve, reject) => {
      this.#succeed = resolve;
      this.#fail = reject;
    });
    this.done.catch(() => {}).finally(() => this.#close());
  }

  /** Resolves with the page to open, or with nothing for a client that needs no user and is now logged in. */
  async begin(): Promise<string | undefined> {
    try {
      const stored = this.login.file.inspect();
      if (stored.state === "newer") throw stored.error;
      if (this.login.settings.oauth.grant === "authorization_code") return await this.#openPage();
      this.#authorization = this.login.authorization();
      await this.#finish(this.#authorization);
      return undefined;
    } catch (error) {
      this.#fail(this.#explain(error));
      this.#close();
      throw this.#explain(error);
    }
  }

  /** Takes the address that a browser on another machine could not open. A slip leaves the login waiting. */
  paste(address: string): void {
    const reply = replyIn(address);
    const fix = "Copy the whole address from the browser, after you have approved the login.";
    if (!reply) throw new DocentError("INVALID_INPUT", 'That address has no "code".', { fix });
    // The outcome reaches whoever waits for `done`.
    this.#take(reply).catch(() => {});
  }

  /** Ends it, unless the browser has already returned. */
  abandon(reason: string): void {
    if (!this.#isWaiting) return;
    this.#isWaiting = false;
    this.#fail(this.#failure(reason));
    this.#close();
  }

  async #openPage(): Promise<string> {
    this.#callback = await this.#listen();
    const { redirectUri } = this.#callback;
    // A service that has refused the login may have forgotten its client too, and would say so only in the browser.
    const keepsClient = this.login.working?.redirectUri === redirectUri;
    this.#authorization = this.login.authorization({ redirectUri, keepsClient });
    await this.#authorization.run();
    if (!this.#isWaiting) await this.done;
    const { page } = this.#authorization;
    const isSafe = page?.protocol === "https:" || (page?.protocol === "http:" && isLoopback(page));
    if (!page || !isSafe) throw new Error("the service's login page is not an https URL");
    const { loginTimeoutMs } = this.host.config.current.timings;
    this.#timer = setTimeout(
      () => this.abandon(`no one approved it within ${loginTimeoutMs / 1000} s`),
      loginTimeoutMs,
    );
    return page.href;
  }

  async #listen(): Promise<Callback> {
    const { redirectUri, callbackPort } = this.login.settings.oauth;
    const at = (uri: string) => listenAt(uri, (reply) => this.#take(reply));
    const fixed = redirectUri ?? (callbackPort && `http://localhost:${callbackPort}/callback`);
    if (!fixed) return at(this.login.working?.redirectUri ?? ANY_PORT).catch(() => at(ANY_PORT));
    return at(fixed).catch((error) => {
      const reason = `Docent cannot listen at ${fixed} (${systemCode(error) ?? messageOf(error)})`;
      throw this.#failure(reason, 'Free that port, or choose another under "oauth".');
    });
  }

  async #take(reply: URLSearchParams): Promise<string> {
    if (this.#isWaiting && this.#authorization) {
      this.#isWaiting = false;
      await this.#redeem(this.#authorization, reply).catch((error) => this.#fail(this.#explain(error)));
    }
    await this.done;
    return `Docent is logged in to ${this.login.server}. You can close this tab.`;
  }

  async #redeem(authorization: Authorization, reply: URLSearchParams): Promise<void> {
    if (reply.get("state") !== authorization.expectedState)
      throw new Error('the reply has the wrong "state", so it belongs to another login');
    const refusal = reply.get("error");
    if (refusal !== null) {
      const details = clause([refusal, reply.get("error_description")].filter(Boolean).join(": "));
      throw new Error(`${refusal === "access_denied" ? "it was denied" : "the service refused it"} (${details})`);
    }
    await this.#finish(authorization, {
      authorizationCode: reply.get("code") ?? "",
      iss: reply.get("iss") ?? undefined,
    });
  }

  async #finish(authorization: Authorization, reply?: Parameters<Authorization["run"]>[0]): Promise<void> {
    await authorization.run(reply);
    const saved = authorization.result();
    this.login.save(saved);
    this.#succeed(saved.scope);
  }

  #explain(error: unknown): DocentError {
    if (error instanceof DocentError) return error;
    const isUnregistered = error instanceof RegistrationRejectedError || /dynamic client reg/.test(messageOf(error));
    if (!isUnregistered) return this.#failure(reasonOf(error));
    if (!this.#authorization?.foundService)
      return this.#failure("it offers no OAuth", 'If it needs a token, give it one in "headers".');
    const fix = 'Register a client with the service, and give its "clientId" and "callbackPort" under "oauth".';
    return this.#failure(`the service did not let Docent register itself (${reasonOf(error)})`, fix);
  }

  #failure(reason: string, fix = `Run ${commandFor("login", this.login.server)} to try again.`): DocentError {
    const cause = `The login to ${this.login.server} failed: ${reason}. Nothing was changed.`;
    return new DocentError("LOGIN_FAILED", this.host.secrets.redact(cause), { fix });
  }

  #close(): void {
    clearTimeout(this.#timer);
    this.#callback?.close();
  }
}
