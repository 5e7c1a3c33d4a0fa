// Model-labelled queries about undici, at the version that package.json pins. Each has its files below `lib/`.
type Labelled = [query: string, ...files: string[]];

interface Group {
  /** What the queries ask for. Each kind leans on other weights, whose loss a mean of all would hide. */
  kind: string;
  /** Of NDCG@10, just below today's. Raise it when ranking improves. */
  floor: number;
  queries: Labelled[];
}

export const GROUPS: Group[] = [
  {
    kind: "topics",
    floor: 0.75,
    queries: [
      ["follow redirects and strip credentials across origins", "handler/redirect-handler.js"],
      ["exponential backoff between attempts", "handler/retry-handler.js"],
      ["read proxy settings from environment variables", "dispatcher/env-http-proxy-agent.js"],
      ["choose an upstream by weight", "dispatcher/balanced-pool.js"],
      ["reuse TLS sessions when connecting", "core/connect.js"],
      ["parse a Set-Cookie header", "web/cookies/parse.js"],
      ["parse a multipart body", "web/fetch/formdata-parser.js"],
      ["mask the payload of a websocket frame", "web/websocket/frame.js"],
      ["websocket opening handshake", "web/websocket/connection.js"],
      ["parse server-sent events", "web/eventsource/eventsource-stream.js"],
      ["keep cached responses in a database", "cache/sqlite-cache-store.js"],
      ["parse cache control directives", "util/cache.js"],
      ["low resolution timers", "util/timers.js"],
      ["HTTP date parsing", "util/date.js"],
      ["look up and cache host addresses", "interceptor/dns.js"],
      ["circular buffer of waiting requests", "dispatcher/fixed-queue.js"],
      ["handle a GOAWAY frame", "dispatcher/client-h2.js"],
      ["write a chunked request body to the socket", "dispatcher/client-h1.js"],
      ["error classes", "core/errors.js"],
      ["diagnostics channels", "core/diagnostics.js"],
      ["MIME type parser", "web/fetch/data-url.js"],
      ["determine the referrer of a request", "web/fetch/util.js"],
      ["extract a body from a string, blob or stream", "web/fetch/body.js"],
    ],
  },
  {
    kind: "topics that span a file",
    floor: 0.98,
    queries: [
      ["pipelining, keep-alive, upgrade, trailers and content length", "dispatcher/client-h1.js"],
      ["ping, settings, streams and session errors", "dispatcher/client-h2.js"],
      ["affinity, ttl, dual stack and lookup", "interceptor/dns.js"],
      ["etag, range, retry-after and status codes", "handler/retry-handler.js"],
      ["cors, redirect, integrity, timing and abort", "web/fetch/index.js"],
      ["fragments, opcode, ping, close code and payload length", "web/websocket/receiver.js"],
      ["domain, path, expires, max-age and validation", "web/cookies/util.js"],
      ["clone, redirect, json, status text and filter", "web/fetch/response.js"],
      ["append, delete, sort, guard and cookies", "web/fetch/headers.js"],
      ["dump, text, json, consume and destroy", "api/readable.js"],
    ],
  },
  {
    kind: "paths",
    floor: 0.79,
    queries: [
      ["global dispatcher", "global.js"],
      ["connection pool", "dispatcher/pool.js", "dispatcher/pool-base.js"],
      ["fetch headers", "web/fetch/headers.js"],
      ["request validation in core", "core/request.js"],
      ["cookie utilities", "web/cookies/util.js"],
      ["websocket constants", "web/websocket/constants.js"],
      ["cache interceptor", "interceptor/cache.js"],
      ["the pipeline API", "api/api-pipeline.js"],
      ["abort signal", "api/abort-signal.js"],
      ["response decompression", "interceptor/decompress.js"],
      ["fetch response", "web/fetch/response.js"],
      ["websocket events", "web/websocket/events.js"],
      ["websocket sender", "web/websocket/sender.js"],
      ["retry interceptor", "interceptor/retry.js"],
      ["redirect interceptor", "interceptor/redirect.js"],
      ["the stream API", "api/api-stream.js"],
      ["fetch body", "web/fetch/body.js"],
      ["core symbols", "core/symbols.js"],
      ["proxy agent", "dispatcher/proxy-agent.js"],
      ["agent", "dispatcher/agent.js"],
      ["readable", "api/readable.js"],
      ["client", "dispatcher/client.js"],
      ["web cache", "web/cache/cache.js"],
      ["form data", "web/fetch/formdata.js"],
    ],
  },
  {
    kind: "the words of a symbol",
    floor: 0.92,
    queries: [
      ["how parseHeaders works", "core/util.js"],
      ["what does extractBody return", "web/fetch/body.js"],
      ["timeouts in buildConnector", "core/connect.js"],
      ["validation in makeRequest", "web/fetch/request.js"],
      ["fail the websocket connection", "web/websocket/connection.js"],
      ["is a header name valid", "web/fetch/util.js"],
      ["destroy a client", "dispatcher/client.js", "dispatcher/dispatcher-base.js"],
      ["parse URL", "core/util.js"],
      ["body length", "core/util.js"],
      ["make network error", "web/fetch/response.js"],
      ["clone body", "web/fetch/body.js"],
      ["get global dispatcher", "global.js"],
      ["serialize a MIME type", "web/fetch/data-url.js"],
      ["fire event", "web/websocket/util.js"],
      ["add abort listener", "core/util.js"],
      ["make cache key", "util/cache.js"],
      ["collect a sequence of code points", "web/infra/index.js"],
    ],
  },
  {
    kind: "a symbol among other words",
    floor: 0.93,
    queries: [
      ["errors from isDisturbed", "core/util.js"],
      ["request options in getServerName", "core/util.js"],
      ["response status in makeNetworkError", "web/fetch/response.js"],
      ["websocket close with fireEvent", "web/websocket/util.js"],
      ["socket timeout with ConnectTimeoutError", "core/errors.js"],
      ["request headers and InvalidArgumentError", "core/errors.js"],
      ["abort a request with addSignal", "api/abort-signal.js"],
      ["response cache with parseHttpDate", "util/date.js"],
    ],
  },
  {
    kind: "reports",
    floor: 0.86,
    queries: [
      [
        "Retry-After is ignored\nThe server answers 429 with a date, and the next request is sent at once.",
        "handler/retry-handler.js",
      ],
      [
        "It crashes\nWith a proxy and a pool of clients I get an error on some requests, in core/tree.js.",
        "core/tree.js",
      ],
      ["Wrong result\nI use fetch with an agent, and `parseRangeHeader` gives null for the response.", "core/util.js"],
      [
        "Upload fails\nMy request ends with: expected CRLF. The body has a boundary and a filename.",
        "web/fetch/formdata-parser.js",
      ],
      [
        "NO_PROXY wildcard\nOur client sends each request with a body, headers and a timeout to the origin.",
        "dispatcher/env-http-proxy-agent.js",
      ],
      [
        "Unexpected behaviour\nAfter a reconnection the last event id is lost, and so is the reconnection time.",
        "web/eventsource/eventsource.js",
      ],
      [
        "Weight is ignored\nMy client sends each request with a body, headers and a timeout to the origin, and the response comes.",
        "dispatcher/balanced-pool.js",
      ],
      [
        "Mask key is reused\nI open a connection, send a message, get an event and close it with an error.",
        "web/websocket/frame.js",
      ],
      [
        "Ternary search tree\nThe client sends a request with headers, and the response has a status code and a body.",
        "core/tree.js",
      ],
    ],
  },
];
