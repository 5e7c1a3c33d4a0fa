import { createHash, randomUUID } from "node:crypto";
import { text } from "node:stream/consumers";
import { listen } from "../team/team.ts";

const json = (response, status, body) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));

/** An authorisation server that checks PKCE, and lets each code and each refresh token be used once. */
export async function startService(box) {
  const service = {
    /** Every request, as `{ path, headers, params }`. */
    requests: [],
    clients: new Map(),
    /** Scopes by token. */
    accessTokens: new Map(),
    refreshTokens: new Map(),
    issued: [],
    expiresIn: 3600,
    /** Changes to its metadata. */
    metadata: {},
    /** Listeners that take a path's requests in its place. */
    faults: {},
    count: (grant) => service.requests.filter(({ params }) => params.grant_type === grant).length,
  };
  const codes = new Map();

  function issue(response, scope) {
    const [access_token, refresh_token] = [`access-${randomUUID()}`, `refresh-${randomUUID()}`];
    service.accessTokens.set(access_token, scope);
    service.refreshTokens.set(refresh_token, scope);
    service.issued.push(access_token, refresh_token);
    json(response, 200, { access_token, refresh_token, scope, token_type: "Bearer", expires_in: service.expiresIn });
  }

  const routes = {
    "/.well-known/oauth-authorization-server": (response) =>
      json(response, 200, {
        issuer: service.url,
        authorization_endpoint: `${service.url}/authorize`,
        token_endpoint: `${service.url}/token`,
        registration_endpoint: `${service.url}/register`,
        revocation_endpoint: `${service.url}/revoke`,
        response_types_supported: ["code"],
        code_challenge_methods_supported: ["S256"],
        token_endpoint_auth_methods_supported: ["none", "client_secret_post"],
        ...service.metadata,
      }),
    "/register": (response, params) => {
      const client = { ...params, client_id: randomUUID() };
      service.clients.set(client.client_id, client);
      json(response, 201, client);
    },
    "/authorize": (response, params) => {
      if (!service.clients.get(params.client_id)?.redirect_uris.includes(params.redirect_uri))
        return json(response, 400, { error: "invalid_client" });
      const code = randomUUID();
      codes.set(code, params);
      const query = new URLSearchParams({ code, state: params.state });
      response.writeHead(302, { location: `${params.redirect_uri}?${query}` }).end();
    },
    "/token": (response, params) => {
      const client = service.clients.get(params.client_id);
      if (!client || client.client_secret !== params.client_secret)
        return json(response, 401, { error: "invalid_client" });
      if (params.grant_type === "client_credentials") return issue(response, params.scope);
      const asked = codes.get(params.code);
      const challenge = createHash("sha256").update(String(params.code_verifier)).digest("base64url");
      if (codes.delete(params.code) && asked.code_challenge === challenge) return issue(response, asked.scope);
      const scope = service.refreshTokens.get(params.refresh_token);
      if (service.refreshTokens.delete(params.refresh_token)) return issue(response, scope);
      json(response, 400, { error: "invalid_grant", error_description: `unknown: ${params.refresh_token}` });
    },
    "/revoke": (response, { token }) => {
      service.accessTokens.delete(token);
      service.refreshTokens.delete(token);
      response.end();
    },
  };

  const { url } = await listen(box, async (request, response) => {
    const { pathname: path, search } = new URL(request.url, service.url);
    const body = await text(request);
    const params = body.startsWith("{") ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(body || search));
    service.requests.push({ path, headers: request.headers, params });
    const route = service.faults[path] ?? routes[path];
    if (route) route(response, params);
    else json(response, 404, {});
  });
  return Object.assign(service, { url });
}

/** An MCP server that takes the service's tokens. Its tool `admin` needs a scope of that name. */
export async function startProtected(box, service, { sse = false } = {}) {
  const hosted = {
    service,
    writes: [],
    /** Methods that it answers without a token. */
    open: [],
    /** Tokens whose account may not use it. */
    barred: [],
    /** A listener that takes calls in its place. */
    onCall: undefined,
  };
  const streams = new Set();
  const tools = ["read", "write", "admin", "leak"].map((name) => ({ name, inputSchema: { type: "object" } }));

  function answer({ method, params }, token) {
    if (method === "initialize") {
      const serverInfo = { name: "hosted", version: "1" };
      return { result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } };
    }
    if (method === "ping") return { result: {} };
    if (method === "tools/list") return { result: { tools } };
    if (method !== "tools/call") return { error: { code: -32601, message: "Method not found" } };
    if (params.name === "leak") return { error: { code: -32000, message: `I dislike ${token}` } };
    if (params.name === "write") hosted.writes.push(params.arguments.text);
    return { result: { content: [{ type: "text", text: `${params.name} done` }] } };
  }

  const { url, server } = await listen(box, async (request, response) => {
    // It is not at the well-known path, so only a refusal leads to it.
    if (request.url === "/about")
      return json(response, 200, { resource: hosted.url, authorization_servers: [hosted.service.url] });
    if (request.url !== "/mcp") return json(response, 404, {});
    const message = JSON.parse((await text(request)) || "{}");
    const token = request.headers.authorization?.replace("Bearer ", "");
    const refuse = (status, more) =>
      response.writeHead(status, { "www-authenticate": `Bearer resource_metadata="${url}/about", ${more}` }).end();
    if (hosted.barred.includes(token)) return response.writeHead(403).end();
    if (!service.accessTokens.has(token) && !hosted.open.includes(message.method)) return refuse(401, 'scope="read"');
    if (message.params?.name === "admin" && !service.accessTokens.get(token).includes("admin"))
      return refuse(403, 'error="insufficient_scope", scope="admin"');
    if (message.method === "tools/call" && hosted.onCall) return hosted.onCall(response, refuse);
    if (sse && request.method === "GET") {
      streams.add(response.on("close", () => streams.delete(response)));
      return response.writeHead(200, { "content-type": "text/event-stream" }).write("event: endpoint\ndata: /mcp\n\n");
    }
    if (request.method !== "POST") return response.writeHead(405).end();
    if (message.id === undefined) return response.writeHead(202).end();
    const reply = { jsonrpc: "2.0", id: message.id, ...answer(message, token) };
    if (!sse) return json(response, 200, reply);
    for (const stream of streams) stream.write(`data: ${JSON.stringify(reply)}\n\n`);
    response.writeHead(202).end();
  });
  return Object.assign(hosted, { url: `${url}/mcp`, server });
}
