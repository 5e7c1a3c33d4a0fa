import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client as NewClient } from "@modelcontextprotocol/client";
import { StdioClientTransport as NewTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OldTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, test } from "vitest";
import { APPS, EVERYTHING, FILESYSTEM } from "./support/servers.ts";
import { sandbox } from "./support/test-sandbox.ts";

const ASKABLE = { sampling: {}, elicitation: { form: {} } };
const KINDS = [
  { era: "old", capabilities: {} },
  { era: "old", capabilities: ASKABLE },
  { era: "old", capabilities: { elicitation: { form: {}, url: {} }, ...APPS } },
  { era: "old", capabilities: { roots: {} }, needsOwnCopy: true },
  { era: "new", capabilities: ASKABLE },
  { era: "new", capabilities: {} },
];

/** Only calls whose answers hold no time, and which reach nothing outside the sandbox. */
const callsIn = (folder) => ({
  echo: { message: "héllo \u2028 🙂" },
  "get-sum": { a: 1.5, b: 2 },
  "get-tiny-image": {},
  "get-annotated-message": { messageType: "error", includeImage: true },
  "get-resource-links": { count: 3 },
  "get-structured-content": { location: "Chicago" },
  "trigger-sampling-request": { prompt: "Say hi" },
  "trigger-elicitation-request": {},
  list_allowed_directories: {},
  list_directory: { path: folder },
  read_text_file: { path: join(folder, "note.txt") },
  get_file_info: { path: join(folder, "missing.txt") },
});

function answering({ era, capabilities }, folder) {
  const answers = {
    sampling: ["sampling/createMessage", { role: "assistant", model: "m", content: { type: "text", text: "hi" } }],
    elicitation: ["elicitation/create", { action: "decline" }],
    roots: ["roots/list", { roots: [{ uri: pathToFileURL(folder).href }] }],
  };
  const offered = Object.keys(capabilities).flatMap((name) => (answers[name] ? [answers[name]] : []));
  return (client) => {
    if (era === "new") for (const [method, answer] of offered) client.setRequestHandler(method, () => answer);
    else client.fallbackRequestHandler = async ({ method }) => Object.fromEntries(offered)[method];
  };
}

/** These servers are of the older era, to which a client of the newer falls back. */
async function connectDirectly(box, { command, args }, kind, folder) {
  const [Client, Transport] = kind.era === "old" ? [OldClient, OldTransport] : [NewClient, NewTransport];
  const client = new Client({ name: "test", version: "1.0.0" }, { capabilities: kind.capabilities });
  answering(kind, folder)(client);
  box.onClose(() => client.close());
  await client.connect(new Transport({ command, args, env: box.env, cwd: folder, stderr: "ignore" }));
  return client;
}

/** All that a client learns of one server, under the server's own names. */
async function tour(client, prefix, folder, offers) {
  const own = (items) =>
    items
      .filter(({ name }) => name.startsWith(prefix))
      .map((item) => ({ ...item, name: item.name.slice(prefix.length) }));
  // Docent drops an output schema's `$schema`, since some clients refuse the older dialect. The newer era has no tasks.
  const comparable = ({ outputSchema, execution: _, ...tool }) => ({
    ...tool,
    output: { ...outputSchema, $schema: 0 },
  });
  const bare = ({ _meta, ttlMs: _, cacheScope: __, ...result }) => result;

  const tools = own((await client.listTools()).tools).map(comparable);
  const seen = { tools };
  for (const [name, args] of Object.entries(callsIn(folder))) {
    if (tools.some((tool) => tool.name === name))
      seen[name] = bare(await client.callTool({ name: prefix + name, arguments: args }));
  }
  if (!offers.prompts) return seen;
  const { resources } = await client.listResources();
  const ref = { type: "ref/prompt", name: `${prefix}completable-prompt` };
  return {
    ...seen,
    prompts: own((await client.listPrompts()).prompts),
    prompt: bare(await client.getPrompt({ name: `${prefix}args-prompt`, arguments: { city: "Oslo" } })),
    completion: bare(await client.complete({ ref, argument: { name: "department", value: "E" } })),
    resources,
    templates: (await client.listResourceTemplates()).resourceTemplates.filter(({ name }) => name !== "scrape-job"),
    resource: bare(await client.readResource({ uri: resources[0].uri })),
  };
}

test.each([true, false])(
  "each kind of client gets from real servers what it gets directly (shared: %s)",
  async (shared) => {
    const box = sandbox();
    const folder = join(box.write("project/note.txt", "a note\r\n"), "..");
    const mcpServers = {
      everything: { command: process.execPath, args: [EVERYTHING], shared },
      files: { command: process.execPath, args: [FILESYSTEM, folder], shared },
    };
    box.configure({ mcpServers, timings: { firstListingMs: 60_000 } });
    const toolCounts = new Set();

    for (const kind of KINDS.filter(({ needsOwnCopy }) => !(shared && needsOwnCopy))) {
      const through = await box.connect({ ...kind, cwd: folder, prepare: answering(kind, folder) });
      for (const [id, entry] of Object.entries(mcpServers)) {
        const direct = await connectDirectly(box, entry, kind, folder);
        const offers = direct.getServerCapabilities();
        const expected = await tour(direct, "", folder, offers);
        expect(Object.keys(expected).length).toBeGreaterThanOrEqual(5);
        expect(await tour(through, `${id}__`, folder, offers), JSON.stringify(kind)).toEqual(expected);
        if (id === "everything") {
          expect(through.getInstructions()).toContain(direct.getInstructions().trim());
          toolCounts.add(expected.tools.length);
        }
        await direct.close();
      }
    }
    // The clients stay connected, so each of them was served beside the others.
    expect(toolCounts.size).toBeGreaterThan(1);
  },
  300_000,
);
