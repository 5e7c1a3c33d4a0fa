// The tools, resources and prompts that the conformance suite asks a server to have.
import { setTimeout as sleep } from "node:timers/promises";
import { ResourceNotFoundError, Server } from "@modelcontextprotocol/server";
import { askingPrompt, askingTools } from "./questions.mjs";

const text = (value) => ({ type: "text", text: value });
const says = (...content) => ({ content });
const user = (...parts) => ({ messages: parts.map((content) => ({ role: "user", content })) });
const embedded = (uri, value) => ({ type: "resource", resource: { uri, mimeType: "text/plain", text: value } });
// The suite looks at the types of media, and decodes none.
const bytes = Buffer.from("media").toString("base64");
const image = { type: "image", mimeType: "image/png", data: bytes };

async function inSteps(steps, send) {
  for (const step of steps) {
    await send(step);
    await sleep(20);
  }
  return says(text("Done."));
}

const logs = (_, { mcpReq }) => inSteps(["started", "working", "finished"], (step) => mcpReq.log("info", step));

const tools = {
  test_simple_text: () => says(text("Plain words.")),
  test_image_content: () => says(image),
  test_audio_content: () => says({ type: "audio", mimeType: "audio/wav", data: bytes }),
  test_embedded_resource: () => says(embedded("test://embedded-resource", "Inside.")),
  test_multiple_content_types: () => says(text("Three kinds."), image, embedded("test://mixed", "Inside.")),
  test_error_handling: () => ({ isError: true, ...says(text("This fails on purpose.")) }),
  test_tool_with_logging: logs,
  test_logging_tool: logs,
  test_tool_with_progress: (_, { mcpReq }) =>
    inSteps([0, 50, 100], (progress) => {
      const { progressToken } = mcpReq._meta ?? {};
      if (progressToken === undefined) return;
      return mcpReq.notify({ method: "notifications/progress", params: { progressToken, progress, total: 100 } });
    }),
  test_reconnection: () => says(text("Still here.")),
  json_schema_2020_12_tool: () => says(text("Accepted.")),
  ...askingTools,
};

const schemas = {
  test_sampling: { properties: { prompt: { type: "string" } }, required: ["prompt"] },
  test_elicitation: { properties: { message: { type: "string" } }, required: ["message"] },
  json_schema_2020_12_tool: {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    $defs: { address: { type: "object", properties: { street: { type: "string" }, city: { type: "string" } } } },
    properties: { name: { type: "string" }, address: { $ref: "#/$defs/address" } },
    additionalProperties: false,
  },
};

const prompts = {
  test_simple_prompt: () => user(text("A prompt.")),
  test_prompt_with_arguments: ({ arg1, arg2 }) => user(text(`Given ${arg1} and ${arg2}.`)),
  test_prompt_with_embedded_resource: ({ resourceUri }) => user(embedded(resourceUri, "Inside."), text("Read it.")),
  test_prompt_with_image: () => user(image, text("Describe it.")),
  test_input_required_result_prompt: askingPrompt,
};
const promptArguments = {
  test_prompt_with_arguments: ["arg1", "arg2"],
  test_prompt_with_embedded_resource: ["resourceUri"],
};

const resources = {
  "test://static-text": { mimeType: "text/plain", text: "Fixed text." },
  "test://static-binary": { mimeType: "image/png", blob: bytes },
  "test://watched-resource": { mimeType: "text/plain", text: "Watched." },
};

const described = (name) => ({ name, description: `The suite's ${name}.` });

/** `announce(kind)` tells listening clients that a list has changed. */
export function createOffer(announce) {
  for (const [list, kind] of [
    [tools, "tool"],
    [prompts, "prompt"],
  ]) {
    tools[`test_trigger_${kind}_change`] = () => {
      list[`added_${Object.keys(list).length}`] = Object.values(list)[0];
      announce(`${kind}s`);
      return says(text("Changed."));
    };
  }
  const handlers = {
    "tools/list": () => ({
      tools: Object.keys(tools).map((name) => ({
        ...described(name),
        inputSchema: { type: "object", ...schemas[name] },
      })),
    }),
    "tools/call": ({ name, arguments: args = {} }, context) =>
      tools[name]?.(args, context) ?? { isError: true, ...says(text("There is no such tool.")) },
    "prompts/list": () => ({
      prompts: Object.keys(prompts).map((name) => ({
        ...described(name),
        arguments: promptArguments[name]?.map((each) => ({ name: each, required: true })),
      })),
    }),
    "prompts/get": ({ name, arguments: args = {} }, context) => prompts[name](args, context),
    "completion/complete": () => ({ completion: { values: ["one", "two"] } }),
    "resources/list": () => ({ resources: Object.keys(resources).map((uri) => ({ uri, ...described(uri) })) }),
    "resources/templates/list": () => ({
      resourceTemplates: [{ uriTemplate: "test://template/{id}/data", ...described("template") }],
    }),
    "resources/read": ({ uri }) => {
      const [, id] = /^test:\/\/template\/(\w+)\/data$/.exec(uri) ?? [];
      const found = id ? { mimeType: "application/json", text: JSON.stringify({ id }) } : resources[uri];
      if (!found) throw new ResourceNotFoundError(uri);
      return { contents: [{ uri, ...found }] };
    },
    "resources/subscribe": () => ({}),
    "resources/unsubscribe": () => ({}),
  };
  const lists = { listChanged: true };
  const capabilities = { tools: lists, prompts: lists, resources: { subscribe: true }, completions: {}, logging: {} };
  const server = new Server({ name: "conformance", version: "1.0.0" }, { capabilities });
  for (const [method, handler] of Object.entries(handlers))
    server.setRequestHandler(method, ({ params }, context) => handler(params, context));
  return server;
}
