import { expect, test } from "vitest";
import { axes, safetensors, tinyModel } from "../packages/retrieval/test/support/tiny-model.ts";
import { callText, journal, notifications, plainServer, toolNames } from "./support/servers.ts";
import { sandbox } from "./support/test-sandbox.ts";

const TOOLS = JSON.stringify([
  { name: "groom", description: "Brush a cat" },
  { name: "cast", description: "Catch a fish" },
]);
const timings = { firstListingMs: 60_000, exitGraceMs: 0 };
const found = async (client, args) =>
  (await client.callTool({ name: "find_tools", arguments: args })).structuredContent.tools.map(({ name }) => name);

function withServers(more = {}) {
  const box = sandbox();
  const mcpServers = { pets: plainServer(box, { env: { TOOLS } }), own: plainServer(box, { shared: false }) };
  const configure = (config) => box.configure({ mcpServers, timings, ...config });
  configure(more);
  return { box, configure };
}

test("a compact client learns which servers there are", async () => {
  const client = await withServers().box.connect({ args: ["--compact"] });
  const servers = /pets \(\d+\), own \(\d+\)/;
  expect(client.getInstructions()).toMatch(servers);
  expect((await client.listTools()).tools.find(({ name }) => name === "find_tools").description).toMatch(servers);
  expect(await callText(client, "find_tools")).toMatch(servers);
  expect(await callText(client, "call_tool", { name: "nothing-like-it" })).toContain("Use find_tools");
});

test("find_tools finds a tool that shares no word with the query, and says when it could not try", async () => {
  const { box, configure } = withServers();
  const client = await box.connect({ args: ["--compact"] });
  expect(await found(client, { query: "dog" })).toEqual([]);

  // In this model, "dog" means what "cat" does.
  const vectors = axes().map((row, word, all) => (word === 2 ? all[1] : row));
  const model = tinyModel({ "model.safetensors": safetensors({ embeddings: ["F32", vectors] }) });
  for (const [name, content] of Object.entries(model)) box.write(`model/${name}`, content);
  configure({ embeddings: { provider: "static", model: `${box.root}/model` } });
  await expect.poll(() => found(client, { query: "dog" })).toEqual(["pets__groom"]);

  configure({ embeddings: { provider: "static", model: `${box.root}/no-model` } });
  await expect.poll(() => callText(client, "find_tools", { query: "brush" })).toMatch(/pets__groom.*by words only/s);
});

test("a --tools glob that matches nothing is named wherever its user may look", async () => {
  const { box } = withServers();
  const heard = notifications();
  const client = await box.connect({ args: ["--tools", "pets,!own*"], prepare: heard.prepare });
  const warning = 'No tool matches "pets", "!own*" in --tools. A glob must match a whole name, as "pets__*" does';
  expect(await toolNames(client)).toEqual([]);
  expect(client.getInstructions()).toContain(warning);
  expect(heard.of("message")[0].params.data).toContain(warning);
  expect(await callText(client, "pets__groom")).toContain(warning);
  expect((await box.cli(["status"])).stdout).toContain(warning);

  const sound = await box.connect({ args: ["--tools", "pets__*"] });
  expect(await toolNames(sound)).toContain("pets__groom");
  expect(sound.getInstructions()).not.toContain("No tool matches");
  expect(journal(box, "start"), "a server that is filtered out is not started").toHaveLength(1);
});
