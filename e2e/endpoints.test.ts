import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { HIVE, PAGE, PATIENT, serverWith, specWith, writeProject } from "./support/full-stack.ts";
import { intrigProject, tools } from "./support/intrig/project.ts";
import { textOf } from "./support/sandbox.ts";
import { commitRepository, startTeam } from "./support/team/team.ts";
import { sandbox } from "./support/test-sandbox.ts";

const FEED = "POST /api/bees/7/feed";
const HANDLER = { file: "server.js", symbol: "feedBee" };
const CALLER = { file: "page.js", symbol: "onFeed" };

async function hive(files = {}, config = {}) {
  const box = sandbox({ config: { timings: PATIENT, ...config } });
  const project = writeProject(box, "hive", { ...HIVE, ...files });
  const api = await tools(box);
  const show = (id) => api.ask("get_documentation", { project, id });
  const routes = async (query = "") =>
    (await api.ask("search", { project, query, type: "endpoint" })).results.map((hit) => `${hit.source} ${hit.path}`);
  return { box, project, show, routes, ...api };
}

test("a project with no spec is listed, searched and documented, and an edit shows in the next answer", async () => {
  const { box, project, ask, show, routes } = await hive();
  const { sources } = await ask("get_project", { path: project });
  expect(sources).toMatchObject([{ id: "code", type: "code", endpoints: 1 }]);
  expect(await routes("feed a bee")).toEqual(["code /api/bees/{id}/feed"]);
  for (const id of [FEED, "POST /api/bees/:bee/feed", "http://localhost:3000/api/bees/7/feed?now=1"])
    expect(await show(id)).toMatchObject({ type: "endpoint", source: "code", handlers: [HANDLER], callers: [CALLER] });
  expect((await show(FEED)).text).toMatch(/body: unknown.*Handlers:\n- server\.js:\S+ feedBee\nCallers:\n- page\.js/s);

  box.write("hive/server.js", serverWith('router.get("/honey", feedBee);'));
  expect(await routes("GET /api/honey")).toEqual(["code /api/honey"]);
  expect((await show("GET /api/honey")).text).toContain("Callers: none found");

  await box.cli(["remove", "hive"]);
  expect(readdirSync(join(box.paths.data, "routes/v1"))).toEqual([]);
});

test("a spec's endpoint is joined through its base path, and only the routes that it lacks are added", async () => {
  const files = { "openapi.json": specWith(), "server.js": serverWith('router.get("/honey", feedBee);') };
  const { show, routes } = await hive(files);
  expect(await routes()).toEqual(["openapi /bees/{bee}/feed", "code /api/honey"]);
  expect(await show("feed")).toMatchObject({ source: "openapi", handlers: [HANDLER], callers: [CALLER] });
});

test("a page names eight callers and its data fifty, and it says how many are left", async () => {
  const pages = Array.from({ length: 60 }, (_, at) => PAGE.replace("onFeed", `onFeed${at}`));
  const { text, callers } = await (await hive({ "page.js": pages.join("") })).show(FEED);
  expect([text.match(/^- page\.js/gm).length, callers.length]).toEqual([8, 50]);
  expect(text).toContain("… 52 more");
});

test("a folder with neither spec nor routes points to Query, and names a spec that git ignores", async () => {
  const files = { "server.js": "export const sum = 1;\n", ".gitignore": "openapi.json\n", "openapi.json": specWith() };
  const { project, refusal } = await hive(files);
  expect(await refusal("search", { project, query: "bees" })).toMatch(
    /^PROJECT_NOT_FOUND: No OpenAPI spec.*No routes.*git ignores was not read: openapi\.json.*`Query`/,
  );
});

test("where the code could not be read, the error does not say that it has no routes", async () => {
  const { project, refusal } = await hive({}, { disabledTools: ["Query"] });
  expect(await refusal("get_project", { path: project })).toMatch(
    /\. Its code could not be searched.*Query is disabled/,
  );
});

test("a folder of specs alone starts no code index, unless it has too many folders to tell", async () => {
  const box = sandbox({ config: { timings: PATIENT } });
  const project = writeProject(box, "specs", { "openapi.json": specWith(), "README.md": "" });
  const { ask } = await tools(box);
  expect((await ask("get_documentation", { project, id: "feed" })).text).not.toContain("Handlers");
  expect((await box.daemon("code-index"))?.pid).toBeUndefined();
  for (let at = 0; at < 31; at++) box.write(`specs/part${at}/notes.md`, "");
  expect((await ask("get_documentation", { project, id: "feed" })).text).toContain("Handlers: none found");
});

test.each([
  ["is disabled", { disabledTools: ["Query"] }, /Query is disabled/],
  ["cannot start", { code: { databaseUrl: "${NOT_SET}" } }, /DAEMON_START_FAILED/],
  ["is slow", { timings: { codeWaitMs: 1 } }, /still being indexed/],
])("where the code index %s, the contract comes with a note and no claim about code", async (_, config, note) => {
  const { box, show } = await hive({ "openapi.json": specWith() }, config);
  box.allowLoggedError(/NOT_SET/);
  const page = await show("feed");
  expect(page).toMatchObject({ name: "feed", notes: [expect.stringMatching(note)] });
  expect([page.handlers, page.callers]).toEqual([undefined, undefined]);
  expect(page.text).not.toContain("none found");
});

test("where a repository could not be examined, no callers are unknown and not none", async () => {
  const { show } = await hive({ "page.js": "" }, { repositories: [{ name: "front", path: "../vanished" }] });
  const { text, handlers, notes } = await show(FEED);
  expect(handlers).toMatchObject([HANDLER]);
  expect(text).toContain("Callers: unknown");
  expect(notes.join()).toContain("front");
});

test("a page names three handlers, and counts the rest", async () => {
  const services = ["a", "b", "c", "d"].flatMap((name) => [
    [`${name}/package.json`, "{}"],
    [`${name}/server.js`, serverWith()],
  ]);
  const { show } = await hive({ ...Object.fromEntries(services), "openapi.json": specWith(), "server.js": "" });
  const { text, handlers } = await show("feed");
  expect([text.match(/^- .*server\.js/gm).length, handlers.length]).toEqual([3, 4]);
  expect(text).toContain("… 1 more");
});

test("two services with one route each have their own handler", async () => {
  const services = { "a/package.json": "{}", "a/server.js": serverWith(), "b/package.json": "{}" };
  const { project, ask, show } = await hive({ ...services, "b/server.js": serverWith(), "server.js": "" });
  const { results } = await ask("search", { project, query: FEED });
  const pages = await Promise.all(results.map(({ id }) => show(id)));
  expect(pages.map(({ handlers }) => handlers.map(({ file }) => file)).sort()).toEqual([
    ["a/server.js"],
    ["b/server.js"],
  ]);
  for (const { text } of pages) expect(text).not.toContain("feed#");
});

test("a slow index is waited for where only the code has the answer", async () => {
  const files = { "openapi.json": specWith(), "server.js": serverWith('router.get("/honey", feedBee);') };
  const { show } = await hive(files, { timings: { codeWaitMs: 1 } });
  expect(await show("GET /api/honey")).toMatchObject({ source: "code" });
});

test("the name of a cloned repository is a project, whose callers may lie in another repository", async () => {
  const box = sandbox();
  const url = `file://${commitRepository(box, "origin", { "server.js": serverWith() })}`;
  const path = writeProject(box, "front", { "page.js": PAGE });
  box.configure({
    timings: PATIENT,
    repositories: [
      { name: "back", url },
      { name: "front", path },
    ],
  });
  const page = await (await tools(box)).ask("get_documentation", { project: "back", id: FEED });
  expect(page).toMatchObject({ handlers: [{ repository: "back" }], callers: [{ repository: "front", ...CALLER }] });
  expect(page.text).toContain("onFeed in front");
});

test("a remote caller gets the committed routes of configured repositories, and no path", async () => {
  const box = sandbox();
  const path = commitRepository(box, "hive", { ...HIVE, "openapi.json": JSON.stringify(specWith()) });
  const unlisted = writeProject(box, "private", { ...HIVE, "openapi.json": specWith() });
  box.write("hive/server.js", serverWith('router.get("/draft", feedBee);'));
  const projects = [
    { name: "api", path },
    { name: "private", path: unlisted },
  ];
  const team = await startTeam(box, { timings: PATIENT, projects, repositories: [{ name: "hive", path }] });
  const local = await tools(box);
  for (const project of ["api", "private"]) await local.ask("get_documentation", { project, id: FEED });
  expect((await local.ask("search", { project: "api", query: "draft" })).total).toBe(1);

  for (const project of ["api", "hive", "private"]) {
    const page = await team.call("get_documentation", { project, id: FEED });
    const { handlers, callers } = page.structuredContent;
    expect(new Set([...handlers, ...callers].map(({ repository }) => repository))).toEqual(new Set(["hive"]));
    expect(JSON.stringify([page, await team.call("get_project", { path: project })])).not.toContain(box.root);
    expect((await team.call("search", { project, query: "draft" })).structuredContent.total).toBe(0);
  }
  expect(textOf(await team.call("search", { project: path, query: "bees" }))).toMatch(/^PROJECT_NOT_FOUND/);
});

test.each([true, false])("an Intrig endpoint needs no type and names its callers (synced: %s)", async (synced) => {
  const box = sandbox({ config: { timings: PATIENT } });
  const project = intrigProject(box, { synced });
  project.register();
  box.write(join(project.path, "src/page.js"), 'export const sow = () => fetch("/plants", { method: "POST" });\n');
  const { ask } = await tools(box);
  const show = (id) => ask("get_documentation", { project: "nursery", id });
  expect(await show("sowPlant")).toMatchObject({ type: "endpoint", callers: [{ file: "src/page.js" }] });
  expect(await show("Plant")).toMatchObject({ type: "schema" });
});

test("a configured project with neither a spec nor routes says so, and does not pass for one that lacks the words", async () => {
  const box = sandbox({ config: { timings: PATIENT } });
  const path = writeProject(box, "notes", { "package.json": "{}", "index.js": "export const bees = 1;\n" });
  box.configure({ timings: PATIENT, projects: [{ name: "notes", path }] });
  const { ask } = await tools(box);
  const { text } = await ask("search", { project: "notes", query: "bees" });
  expect(text).toMatch(/no spec.*no routes.*`Query`/s);
});
