import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { installIntrig, intrigProject, MODES, QUICK, STALE_PORT, tools } from "./support/intrig/project.ts";
import { idOf } from "./support/intrig/routes.mjs";
import { sandbox } from "./support/test-sandbox.ts";

async function setUp({ era, config, ...behaviour } = {}) {
  const box = sandbox({ config: { timings: QUICK, ...config } });
  const project = intrigProject(box, behaviour);
  project.register();
  const api = await tools(box, { era });
  const show = (type, id) => api.ask("get_documentation", { project: "nursery", type, id });
  return { box, project, show, ...api };
}

describe.each(MODES)("with the $mode stand-in", ({ mode, era }) => {
  test("a stopped project is listed, starts on first use and names its sources", async () => {
    const { client, project, ask, listed } = await setUp({ mode, era });
    const own = (await client.listTools()).tools.filter(({ name }) => /^(list_|get_|search$)/.test(name));
    expect(own.map(({ annotations }) => annotations.readOnlyHint)).toEqual([true, true, true, true]);
    const row = { projectName: "nursery", path: project.path, type: "react" };
    expect(await listed()).toEqual([{ ...row, port: STALE_PORT, running: false }]);
    expect(project.everStarted()).toEqual([]);

    const found = await ask("get_project", { path: join(project.path, "node_modules") });
    const { port, url } = project.entry();
    const sources = [{ id: "nursery", url: "https://nursery.example/openapi.json", type: "openapi" }];
    expect(found).toMatchObject({ ...row, port, url, sources });
    expect(await listed()).toEqual([{ ...row, port, running: true }]);
  });

  test("searches give true methods and URL paths, and obey filters and a leading method", async () => {
    const { ask, names } = await setUp({ mode, era, fillers: 230 });
    const { results, total, query, text } = await ask("search", { project: "nursery", query: "sow" });
    const hit = { id: idOf("sowPlant"), name: "sowPlant", type: "endpoint", source: "nursery" };
    expect(results).toEqual([{ ...hit, method: "POST", path: "/plants", description: "Sow a plant" }]);
    expect({ total, query }).toEqual({ total: 1, query: "sow" });
    expect(text).toContain(`POST /plants sowPlant (id ${hit.id})`);

    expect(await names("plant", { type: "schema" })).toEqual(["Plant"]);
    expect(await names("plant", { type: "endpoint", limit: 2 })).toEqual(["listPlants", "sowPlant"]);
    expect(await names("plant", { source: "other" })).toEqual([]);
    expect(await names("bed")).toHaveLength(15);
    expect(await names("zebra & page=9")).toEqual([]);
    expect(await names("POST")).toEqual(["sowPlant"]);
    expect((await names("POST /plants"))[0]).toBe("sowPlant");
    expect(await names("PUT /h2o")).toEqual(["setWatering"]);
    expect((await names("GET /beds/222"))[0]).toBe("inspectBed222");
    expect(await names("delete a plant")).toContain("compostPlant");
  });

  test("documentation joins the tabs, and leads on to related types and endpoints", async () => {
    const { show } = await setUp({ mode, era, fillers: 120 });
    const endpoint = await show("endpoint", idOf("sowPlant"));
    expect(endpoint).toMatchObject({ name: "sowPlant", source: "nursery", method: "POST", path: "/plants" });
    expect(endpoint.documentation).toContain("# sowPlant\n\n**Source:** nursery\n**Method:** POST\n**Path:** /plants");
    expect(endpoint.text).toContain("## Stateful Hook\n\nStateful Hook guide to sowPlant.\n\n## Stateless Hook");

    const plant = await show("schema", endpoint.relatedTypes[0].id);
    expect(plant).toMatchObject({ name: "Plant", type: "schema", source: "nursery" });
    expect(plant.documentation).toContain("latinName");
    expect((await show("endpoint", plant.relatedEndpoints[0].id)).name).toBe("inspectBed0");
    const hyphenated = await show("schema", plant.relatedTypes[0].id);
    expect(hyphenated).toMatchObject({ id: idOf("watering-plan"), source: "nursery" });
    expect(hyphenated.documentation).toContain("everyDays");

    for (const id of ["PUT /h2o", "setWatering"]) expect((await show("endpoint", id)).id).toBe(idOf("setWatering"));
  });

  test("each failure has its code, and the connection carries on", async () => {
    const { project, refusal, names } = await setUp({ mode, era });
    const search = (more) => refusal("search", { project: "nursery", query: "sow", ...more });
    expect(await search({ project: "nursry" })).toMatch(/^PROJECT_NOT_FOUND: .*nursery/);
    expect(await refusal("get_project", { path: "/no/such/folder" })).toMatch(/^PROJECT_NOT_FOUND: /);
    for (const wrong of [{ query: undefined }, { type: "rest" }, { limit: 0 }, { project: "" }])
      expect(await search(wrong)).toMatch(/^INVALID_INPUT: /);

    project.behave({ start: "fail" });
    expect(await search()).toMatch(/^DAEMON_START_FAILED: .*the greenhouse is locked/s);
    project.behave({ failures: 5 });
    expect(await search()).toMatch(/^DAEMON_UNAVAILABLE: .*500/);
    // Three of the five failures went on that call, and two retries outlast the rest.
    expect(await names("sow")).toEqual(["sowPlant"]);

    const absent = [
      ["endpoint", idOf("Plant")],
      ["schema", idOf("sowPlant")],
      ["schema", "nothing"],
      ["endpoint", "../../stats?"],
    ];
    for (const [type, id] of absent)
      expect(await refusal("get_documentation", { project: "nursery", type, id })).toMatch(/^RESOURCE_NOT_FOUND: /);
  });

  test("with synced specs, documentation is the contract and then the tabs, by either daemon's id", async () => {
    const { box, ask, show, project } = await setUp({ mode, era, synced: true });
    const both = /The tag on its pot.*curl.*## Stateful Hook\n\nStateful Hook guide to getPlant/s;
    const found = await show("endpoint", idOf("getPlant"));
    expect(found).toMatchObject({ id: idOf("getPlant"), source: "nursery", method: "GET", path: "/plants/{plantId}" });
    expect(found.documentation).toMatch(both);
    expect((await show("schema", idOf("Plant"))).documentation).toMatch(/latinName.*Type guide to Plant/s);
    expect((await show("schema", idOf("watering-plan"))).documentation).toContain("everyDays");

    box.configure({ timings: QUICK, intrig: { search: "builtin" } });
    const [{ id, name }] = (await ask("search", { project: "nursery", query: "useGetPlant" })).results;
    expect(name).toBe("getPlant");
    expect((await show("endpoint", id)).documentation).toMatch(both);
    for (const part of [`${id}.full`, `${id}.200.watering`])
      expect((await show("endpoint", part)).documentation).not.toContain("Hook");

    project.behave({ start: "fail" });
    project.intrig("daemon", "down");
    await expect.poll(project.daemons).toEqual([]);
    const alone = await show("endpoint", id);
    expect(alone.documentation).toContain("The tag on its pot");
    expect(alone.notes.join()).toContain("hook documentation is missing");
  });
});

test("long guides are cut after the contract, and the id that is offered gives them whole", async () => {
  const { show } = await setUp({ synced: true });
  const { documentation } = await show("endpoint", "compostPlant");
  expect(documentation).toMatch(/curl -X DELETE.*Stateful Hook guide.*```\n\nCut to fit.*Stateless Hook/s);
  expect(documentation.length).toBeLessThan(3000);
  const whole = await show("endpoint", /id (\S+\.guides)/.exec(documentation)[1]);
  expect(whole.documentation.match(/### Step/g)).toHaveLength(400);
});

test("without synced specs, a request finds its endpoint whatever its values, or is said to have none", async () => {
  const { ask, show, names } = await setUp();
  for (const request of ["GET /plants/:id", "GET https://nursery.example/v1/plants/7?full=1"]) {
    expect((await show("endpoint", request)).name).toBe("getPlant");
    expect(await names(request)).toEqual(["getPlant"]);
  }
  const { notes } = await ask("search", { project: "nursery", query: "PUT /plants/7" });
  expect(notes).toEqual([expect.stringContaining("No known endpoint serves PUT /plants/7.")]);
});

test("an empty index says to sync", async () => {
  const { ask } = await setUp({ unsynced: true });
  const { results, text } = await ask("search", { project: "nursery", query: "plant" });
  expect(results).toEqual([]);
  expect(text).toContain("intrig sync --all");
});

test("a synced spec that is broken does not cost the tabs", async () => {
  const { box, project, show } = await setUp({ synced: true });
  box.write(join(project.path, ".intrig/specs/nursery-latest.json"), '{"openapi": "3.0');
  expect((await show("endpoint", idOf("getPlant"))).documentation).toContain("Stateful Hook guide to getPlant");
});

test("without an executable the synced specs are served, and the reply says so", async () => {
  const { box, project, ask, refusal } = await setUp({ installed: false, synced: true });
  const search = { project: "nursery", query: "sow a plant" };
  const served = await ask("search", search);
  expect(served.results[0]).toMatchObject({ name: "sowPlant", source: "nursery" });
  expect(served.text).toMatch(/\.intrig\/specs.*no `intrig` executable/);

  rmSync(join(project.path, ".intrig"), { recursive: true });
  expect(await refusal("search", search)).toMatch(/^DAEMON_START_FAILED: .*node_modules\/.bin or on PATH/);

  box.write(box.paths.env, `PATH=${join(box.root, "bin")}\n`);
  installIntrig(box, "bin");
  await box.cli(["restart"]);
  expect((await ask("search", search)).notes ?? []).toEqual([]);
  expect(project.daemons()).toHaveLength(1);
});
