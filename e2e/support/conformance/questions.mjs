// What asks the client something. The SDK turns `input_required` into requests for a client of the older era.
import { randomUUID } from "node:crypto";
import { CLIENT_CAPABILITIES_META_KEY, inputRequired, ProtocolError } from "@modelcontextprotocol/server";

const string = { type: "string" };
const text = (value) => ({ type: "text", text: value });
const roots = { method: "roots/list", params: {} };
const form = (properties, message = "Please fill this in.") => ({
  method: "elicitation/create",
  params: { message, requestedSchema: { type: "object", properties } },
});
const sample = (prompt) => ({
  method: "sampling/createMessage",
  params: { messages: [{ role: "user", content: text(prompt) }], maxTokens: 100 },
});
const titled = (...values) => values.map((value) => ({ const: value, title: value.toUpperCase() }));

/** Each state that was handed out, with its round. */
const issued = new Map();

/** Asks each round's questions until all have an answer. */
function ask(rounds, { stateful = false, reply = (answers) => ({ content: [text(answers)] }) } = {}) {
  return (args, { mcpReq }) => {
    const state = mcpReq.requestState();
    if (state !== undefined && !issued.has(state)) throw new ProtocolError(-32602, "This state was not issued here.");
    const all = typeof rounds === "function" ? rounds(args, mcpReq) : rounds;
    const answers = mcpReq.inputResponses ?? {};
    let round = issued.get(state) ?? 0;
    if (Object.keys(all[round]).every((key) => answers[key])) round++;
    if (round === all.length) return reply(`${state ? "state-ok " : ""}${JSON.stringify(answers)}`);
    const requestState = stateful ? randomUUID() : undefined;
    if (stateful) issued.set(requestState, round);
    return inputRequired({ inputRequests: all[round], requestState });
  };
}

const name = { user_name: form({ name: string }) };
const confirms = ask([{ confirm: form({ ok: { type: "boolean" } }) }], { stateful: true });
const choices = { type: "string", enum: ["option1", "option2", "option3"] };

export const askingTools = {
  test_sampling: ask(({ prompt }) => [{ answer: sample(prompt) }]),
  test_elicitation: ask(({ message }) => [{ answer: form({ username: string, email: string }, message) }]),
  test_elicitation_sep1034_defaults: ask([
    {
      answer: form({
        name: { ...string, default: "John Doe" },
        age: { type: "integer", default: 30 },
        score: { type: "number", default: 95.5 },
        status: { ...string, enum: ["active", "inactive", "pending"], default: "active" },
        verified: { type: "boolean", default: true },
      }),
    },
  ]),
  test_elicitation_sep1330_enums: ask([
    {
      answer: form({
        untitledSingle: choices,
        titledSingle: { ...string, oneOf: titled("value1", "value2", "value3") },
        legacyEnum: { ...string, enum: ["opt1", "opt2", "opt3"], enumNames: ["One", "Two", "Three"] },
        untitledMulti: { type: "array", items: choices },
        titledMulti: { type: "array", items: { anyOf: titled("value1", "value2", "value3") } },
      }),
    },
  ]),
  test_missing_capability: ask([{ answer: sample("Say something.") }]),
  test_streaming_elicitation: ask([name]),
  test_input_required_result_elicitation: ask([name]),
  test_input_required_result_sampling: ask([{ capital_question: sample("Name a capital.") }]),
  test_input_required_result_list_roots: ask([{ client_roots: roots }]),
  test_input_required_result_request_state: confirms,
  test_input_required_result_tampered_state: confirms,
  test_input_required_result_multiple_inputs: ask([{ ...name, greeting: sample("Greet me."), client_roots: roots }], {
    stateful: true,
  }),
  test_input_required_result_multi_round: ask([{ step1: form({ name: string }) }, { step2: form({ color: string }) }], {
    stateful: true,
  }),
  test_input_required_result_capabilities: ask((_, { envelope }) => {
    const { sampling, elicitation } = envelope?.[CLIENT_CAPABILITIES_META_KEY] ?? {};
    return [{ ...(sampling && { greeting: sample("Greet me.") }), ...(elicitation && name) }];
  }),
};

export const askingPrompt = ask([{ user_context: form({ context: string }) }], {
  reply: (answers) => ({ messages: [{ role: "user", content: text(answers) }] }),
});
