import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { Project } from "../../src/project/project.ts";

export const SHOP = fileURLToPath(new URL("../../../../examples/shop", import.meta.url));

export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
export const json = (schema) => ({ description: "OK", content: { "application/json": { schema } } });
export const object = (properties, required = []) => ({ type: "object", properties, required });
export const text = { type: "string" };
export const spec = (paths, schemas = {}, rest = {}) => ({
  openapi: "3.0.3",
  info: { title: "Test", version: "1" },
  paths,
  ...rest,
  components: { schemas, ...rest.components },
});
/** A spec with one operation, `GET /<name>`. */
export const tiny = (name) => spec({ [`/${name}`]: { get: { operationId: name } } });

/** A scratch folder with these files, written as JSON unless they are text or bytes. */
export function folderWith(files = {}) {
  const outer = realpathSync(mkdtempSync(join(tmpdir(), "docent-api-")));
  onTestFinished(() => rmSync(outer, { recursive: true, force: true }));
  const root = join(outer, "project");
  const write = (path, content) => {
    const file = join(root, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(
      file,
      typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
    );
    return file;
  };
  mkdirSync(root);
  for (const [path, content] of Object.entries(files)) write(path, content);
  return { root, write, cacheFolder: join(outer, "cache") };
}

/** A project over a scratch folder, with short ways to ask it. */
export function projectWith(files, settings = {}, makeMeanings) {
  const folder = folderWith(files);
  const { root, cacheFolder } = folder;
  const ended = new AbortController();
  onTestFinished(() => ended.abort());
  const all = { root, discover: root, specs: {}, allowRefs: [], cacheFolder, log() {} };
  Object.assign(all, typeof settings === "function" ? settings(root) : settings);
  const project = new Project(all, ended.signal, makeMeanings?.(ended.signal));
  const page = async (id, type) => (await project.document(id, type)).tabs.map(({ content }) => content).join("\n");
  const search = (query, filters) => project.search({ query, ...filters }, 0, 15);
  return {
    ...folder,
    project,
    search,
    names: async (query = "", filters = {}) => (await search(query, filters)).data.map(({ name }) => name),
    sources: async () => (await project.sources()).sources,
    endpoint: (id) => page(id, "rest"),
    schema: (id) => page(id, "schema"),
  };
}

export const projectOf = (document) => projectWith({ "openapi.json": document });

/** A loopback server that keeps its requests. */
export async function serverWith(handle) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    requests.push({ method: request.method, url: request.url, headers: request.headers, body });
    handle(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}
