import { join } from "node:path";
import { CURSOR_FILE, createOrigin, GIT_URL, prepareWorld, SPEC_URL, serve, specOf } from "./world.ts";

const PAGES = {
  "/docs/": '<title>Home</title><main><h1>Home</h1><p>Welcome.</p><a href="install">Install</a></main>',
  "/docs/install": "<title>Install</title><main><h1>Install</h1><pre>npm install acme</pre></main>",
};
const CONFIG = `{
  // A comment of the user's.
  "embeddings": { "provider": "none" },
  "disabledTools": ["\${HIDDEN}"],
  "http": { "port": 0, "token": "\${TEAM_TOKEN}" },
}
`;
/** These come and go with the moment, or are the data of the tour itself. */
const INCIDENTAL = ["notes", "staleSince", "inputSchema", "skipped"];

/** Each field below `value`, as its path and its type. */
function fieldsOf(value, path = "") {
  if (Array.isArray(value)) return [`${path}: list`, ...value.flatMap((item) => fieldsOf(item, `${path}[]`))];
  if (typeof value !== "object" || value === null) return [`${path}: ${typeof value}`];
  const entries = Object.entries(value).filter(([key]) => !INCIDENTAL.includes(key));
  return entries.flatMap(([key, item]) => fieldsOf(item, `${path}.${key}`));
}

/**
 * Uses the Docent in `install` as a user would, and returns the fields of what it answered. `whenStored` runs while
 * Docent is stopped with one of everything in its folders.
 */
export async function tour(box, install, whenStored = () => {}) {
  const seen = [];
  const see = (label, reply) => seen.push(...fieldsOf(reply).map((field) => `${label} gives ${field}`));
  async function docent(...args) {
    const { code, stdout, stderr } = await box.cli([...args, "--json"], { cli: join(install, "dist/docent.js") });
    if (code !== 0) throw new Error(`docent ${args.join(" ")} exited with ${code}: ${stderr}${stdout}`);
    const reply = JSON.parse(stdout);
    see(`docent ${args[0]} --json`, reply);
    return reply;
  }
  async function route(method, path, body) {
    const reply = await box.http(method, path, body);
    seen.push(`${method} ${path} answers ${reply.status}`);
    see(`${method} ${path}`, reply.body);
    return reply.body;
  }
  const tool = async (name, args) => (await route("POST", `/mcp/tools/${name}`, { arguments: args })).result;

  await prepareWorld(box, (_, response) => response.end(JSON.stringify(specOf("Invoice"))));
  createOrigin(box);
  const site = await serve(box, ({ url }, response) =>
    response.writeHead(PAGES[url] ? 200 : 404, { "content-type": "text/html" }).end(PAGES[url]),
  );
  const siteUrl = `${site}/docs/`;
  box.write(box.paths.config, CONFIG);
  box.write(box.paths.env, 'export HIDDEN = notes__big # A comment.\nTEAM_TOKEN="quoted \\"token\\""\n');
  box.write(CURSOR_FILE, { mcpServers: { notes: { command: "node", args: [join(box.root, "server.mjs")] } } });

  await docent("start");
  await docent("install", "claude-code");
  await docent("import", "cursor", "--yes");
  await docent("add", "shop");
  await docent("add", SPEC_URL, "--name", "billing");
  await docent("add", GIT_URL);
  await docent("search", "shop", "order", "--type", "endpoint", "--limit", "1", "--source", "openapi");
  await docent("show", "shop", "GET", "/order");
  await docent("query", "users", "definition of logout", "--branch", "next", "--limit", "1");
  const { partialsDir, jobId } = await docent("scrape", siteUrl, "--label", "v1", "--max-pages", "5");
  await docent("call", "notes__echo", '{"text": "hello"}');
  await docent("tools");
  await docent("doctor");

  await tool("get_project", { path: join(box.root, "visited") });
  await tool("list_projects", {});
  await tool("search", { project: "billing", query: "invoice" });
  await tool("get_documentation", { project: "shop", type: "endpoint", id: "getOrder" });
  await tool("get_documentation", { project: "shop", type: "schema", id: "Order" });
  await tool("scrape_documentation", { url: siteUrl, version: "v1", maxPages: 5 });
  await tool("compile_documentation", { partialsDir });
  await tool("search_scraped_docs", { query: "npm" });
  await tool("Query", { repository: "users", query: "what calls login?" });
  await tool("no_such_tool", {});
  for (const path of ["/healthz", "/readyz", "/mcp/tools", "/mcp/tools/schemas"]) await route("GET", path);
  const { result } = await route("POST", "/mcp/resources/read", { uri: `slurp://scrape-jobs/${jobId}` });
  see("a scrape's resource", JSON.parse(result.contents[0].text));
  await route("POST", "/daemons/start/notes", {});
  await route("POST", "/projects/forget", { name: "none" });
  await route("POST", "/actions/code/inspect", { arguments: { path: join(box.root, "origin") } });
  await route("POST", "/actions/code/index", { arguments: { repository: "users" } });
  await route("POST", "/actions/scraper/cancel", { arguments: { jobId } });
  for (const engine of ["code", "scraper"]) {
    await route("POST", `/actions/${engine}/doctor`, {});
    await route("POST", `/actions/${engine}/remove`, { arguments: { name: "none" } });
  }

  const client = await box.connect({ bridge: join(install, "dist/bridge.cjs") });
  await docent("status");
  const { http } = await route("GET", "/status");
  await client.close();
  seen.push(...(await teamRoutes(http.url)));

  await docent("stop");
  whenStored();
  await docent("restart");
  await docent("restart", "notes");
  await docent("remove", "users");
  await docent("import", "cursor", "--undo", "--yes");
  await route("POST", "/shutdown", {});
  return seen;
}

async function teamRoutes(url) {
  const headers = { authorization: 'Bearer quoted "token"', "content-type": "application/json" };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "list_projects" } });
  const called = await fetch(url, { method: "POST", headers, body });
  const seen = fieldsOf(await called.json()).map((field) => `HTTP POST /mcp gives ${field}`);
  for (const path of ["/healthz", "/readyz", "/metrics"]) {
    const reply = await fetch(new URL(path, url), { headers });
    const metrics = (await reply.text()).match(/(?<=^# TYPE ).*/gm) ?? [];
    seen.push(`HTTP GET ${path} answers ${reply.status}`, ...metrics.map((metric) => `metric ${metric}`));
  }
  return seen;
}
