import { DocentError, messageOf } from "@docent/common/errors";
import { currentInstall } from "@docent/common/install";
import { isObject, type JsonObject } from "@docent/common/json";
import { METHOD_NOT_FOUND } from "@docent/common/wire/messages";
import {
  CLIENT_CAPABILITIES_META_KEY,
  Client,
  LOG_LEVEL_META_KEY,
  type McpSubscription,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  type Tool,
  type Transport,
} from "@modelcontextprotocol/client";
import { NotSent, needsLogin, RpcError } from "../calls/failures.ts";
import { wasRefused } from "../calls/network.ts";
import { relayed } from "./capabilities.ts";
import type { DirectRequests } from "./direct-requests.ts";
import { type Link, type LinkEvents, type Offer, offerSchema, type RequestOptions } from "./link.ts";
import { anything, NO_TIMEOUT } from "./pass-through.ts";

const MAX_PAGES = 1000;
const NO_PAGE: JsonObject = {};
const QUESTIONS = ["sampling/createMessage", "elicitation/create"];
const LISTS = [
  ["tools", "tools/list", "tools"],
  ["prompts", "prompts/list", "prompts"],
  ["resources", "resources/list", "resources"],
  ["resources", "resources/templates/list", "resourceTemplates"],
] as const;

export interface McpLinkOptions {
  /** `auto` tries the 2026 era first, which makes some stdio servers exit. */
  era: "legacy" | "auto";
  events: LinkEvents;
  direct?: DirectRequests;
  /** The connection may have broken. */
  onTrouble?(): void;
  /** The error for a 401 that no new token mended. */
  unauthorized?(): DocentError;
}

/** An MCP server of either era, through the SDK's client. */
export class McpLink implements Link {
  readonly #client: Client;
  readonly #offersRoots: boolean;
  #watched: string[] = [];
  /** Tools of the newer era that want some of their arguments repeated in HTTP headers. */
  #withHeaders: Tool[] = [];
  #listening: McpSubscription | undefined;

  constructor(private readonly options: McpLinkOptions) {
    const { era, events } = options;
    const capabilities = events.capabilities();
    this.#offersRoots = capabilities.roots !== undefined;
    const client = new Client(
      { name: "docent", version: currentInstall().version },
      { capabilities, versionNegotiation: { mode: era } },
    );
    // The fallback gets a question as it came, and its answer goes out as it is. Who may be asked is decided later.
    const questions = [...QUESTIONS, ...(this.#offersRoots ? ["roots/list"] : []), ...(events.ownQuestions ?? [])];
    client.fallbackRequestHandler = async ({ method, params = {} }, { mcpReq }) => {
      if (!questions.includes(method)) throw new ProtocolError(METHOD_NOT_FOUND, "Method not found");
      return events.question({ method, params }, mcpReq.signal);
    };
    client.fallbackNotificationHandler = async ({ method, params = {} }) => events.notification(method, params);
    this.#client = client;
  }

  get isStateless(): boolean {
    return this.#client.getProtocolEra() === "modern";
  }

  async connect(transport: Transport, signal: AbortSignal): Promise<void> {
    const abandon = () => void transport.close().catch(() => {});
    signal.addEventListener("abort", abandon);
    try {
      await this.#client.connect(transport, { signal, timeout: NO_TIMEOUT });
      if (this.isStateless) await this.#listen(signal).catch(() => {});
      this.#client.onerror = this.options.onTrouble;
    } catch (error) {
      throw error instanceof ProtocolError ? new RpcError(error.code, error.message, error.data) : error;
    } finally {
      signal.removeEventListener("abort", abandon);
    }
  }

  async request(method: string, params: JsonObject, options: RequestOptions): Promise<JsonObject> {
    if (this.options.direct && !this.isStateless) return await this.options.direct.request(method, params, options);
    try {
      const { signal, onProgress, capabilities } = options;
      const forClient = this.isStateless && capabilities !== undefined;
      const sent = forClient ? onBehalf(params, capabilities) : params;
      const settings = { signal, allowInputRequired: forClient, onprogress: onProgress, timeout: NO_TIMEOUT };
      const toolDefinition = method === "tools/call" && this.#withHeaders.find(({ name }) => name === params.name);
      if (toolDefinition)
        return await this.#client.callTool({ ...sent, name: toolDefinition.name }, { ...settings, toolDefinition });
      return await this.#client.request({ method, params: sent }, anything, settings);
    } catch (error) {
      if (error instanceof SdkHttpError && error.status === 401 && this.options.unauthorized)
        throw this.options.unauthorized();
      if (error instanceof ProtocolError) throw new RpcError(error.code, error.message, error.data);
      if (error instanceof SdkError && error.code === SdkErrorCode.InvalidResult)
        throw new RpcError(-32603, error.message);
      const lostSession = this.#mayMeanLostSession(error) && (method === "ping" || (await this.#refusesPing(options)));
      if (lostSession || wasRefused(error)) throw new NotSent(messageOf(error), { cause: error });
      // A gateway's error does not say whether the server behind it acted.
      if (!(error instanceof SdkHttpError) || error.status >= 500) throw error;
      throw new RpcError(-32603, `The server answered ${error.status}. ${error.message}`);
    }
  }

  /** An error is an answer too. Only a call for a login is passed on. */
  async probe(signal: AbortSignal): Promise<void> {
    await this.request(this.isStateless ? "server/discover" : "ping", {}, { signal }).catch((error) => {
      const isAnswer = error instanceof RpcError || (error instanceof DocentError && !needsLogin(error));
      if (!isAnswer) throw error;
    });
  }

  async fetchOffer(signal: AbortSignal): Promise<Offer> {
    const capabilities = this.#client.getServerCapabilities() ?? {};
    const lists = LISTS.filter(([capability]) => capabilities[capability]).map(async ([capability, method, key]) => {
      const items = await this.#everyPage(method, key, signal).catch((error) => {
        if (error instanceof RpcError && (capability !== "tools" || error.code === METHOD_NOT_FOUND)) return [];
        throw error;
      });
      return [key, items];
    });
    const offer = offerSchema.parse({
      ...Object.fromEntries(await Promise.all(lists)),
      capabilities,
      instructions: this.#client.getInstructions(),
      version: this.#client.getServerVersion()?.version,
    });
    this.#withHeaders = offer.tools.flatMap(({ name, inputSchema }): Tool[] =>
      this.isStateless && isObject(inputSchema) && JSON.stringify(inputSchema).includes('"x-mcp-header"')
        ? [{ name, inputSchema: { ...inputSchema, type: "object" } }]
        : [],
    );
    return offer;
  }

  async watch(uris: string[], signal: AbortSignal): Promise<void> {
    const before = this.#watched;
    this.#watched = uris;
    if (!this.#client.getServerCapabilities()?.resources?.subscribe || before.join("\n") === uris.join("\n")) return;
    if (this.isStateless) return this.#listen(signal);
    const send = (method: string) => (uri: string) => this.request(method, { uri }, { signal });
    await Promise.all([
      ...uris.filter((uri) => !before.includes(uri)).map(send("resources/subscribe")),
      ...before.filter((uri) => !uris.includes(uri)).map(send("resources/unsubscribe")),
    ]);
  }

  rootsChanged(): void {
    if (this.#offersRoots && !this.isStateless) this.#client.sendRootsListChanged().catch(() => {});
  }

  close(): Promise<void> {
    this.#client.onerror = undefined;
    return this.#client.close();
  }

  #mayMeanLostSession(error: unknown): boolean {
    return (
      error instanceof SdkHttpError &&
      [400, 404].includes(error.status) &&
      this.#client.transport?.sessionId !== undefined
    );
  }

  /** A server that has forgotten the session refuses everything unread. One that refuses only the call may have run it. */
  #refusesPing({ signal }: RequestOptions): Promise<boolean> {
    return this.#client.ping({ signal }).then(
      () => false,
      (error) => this.#mayMeanLostSession(error),
    );
  }

  async #everyPage(method: string, key: string, signal: AbortSignal): Promise<unknown[]> {
    const pages: unknown[] = [];
    const cursors = new Set<unknown>();
    for (let params: JsonObject = {}; cursors.size < MAX_PAGES; ) {
      const { nextCursor = null, [key]: items = [] } = await this.request(method, params, { signal }).catch((error) => {
        // An empty cursor is a cursor, but some servers end their last page with one and then refuse it.
        if (params.cursor !== "" || !(error instanceof RpcError)) throw error;
        return NO_PAGE;
      });
      // Others take it for none, and begin again.
      if (params.cursor === "" && JSON.stringify(items) === JSON.stringify(pages[0])) break;
      pages.push(items);
      if (nextCursor === null || cursors.has(nextCursor)) break;
      cursors.add(nextCursor);
      params = { cursor: nextCursor };
    }
    return pages.flat().filter(isObject);
  }

  /** The newer era sends changes only on a stream that is asked for. The old one closes after the new one opens. */
  async #listen(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const filter = {
      toolsListChanged: true,
      promptsListChanged: true,
      resourcesListChanged: true,
      resourceSubscriptions: this.#watched,
    };
    const listening = await this.#client.listen(filter, { timeout: 10_000 });
    void this.#listening?.close().catch(() => {});
    this.#listening = listening;
    void listening.closed.then((reason) => {
      if (reason === "local") return;
      const again = async () => {
        await this.#listen(AbortSignal.timeout(10_000));
        this.options.events.notification("notifications/tools/list_changed", {});
      };
      setTimeout(() => again().catch(() => {}), 1000).unref();
    });
  }
}

/** In the newer era each request says what its client may be asked, and gets no log messages unless it asks for them. */
function onBehalf(params: JsonObject, capabilities: JsonObject): JsonObject {
  const envelope = { [CLIENT_CAPABILITIES_META_KEY]: relayed(capabilities), [LOG_LEVEL_META_KEY]: "debug" };
  return { ...params, _meta: { ...(isObject(params._meta) && params._meta), ...envelope } };
}
