import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { callJson, callText, FILESYSTEM, journal, plainServer } from "./support/servers.ts";
import { sandbox } from "./support/test-sandbox.ts";

const SAMPLING = { method: "sampling/createMessage", params: { messages: [], maxTokens: 5 } };
const ELICITATION = {
  method: "elicitation/create",
  params: { message: "Sure?", requestedSchema: { type: "object", properties: {} } },
};

/** A client that answers each method in `answers`. */
function answering(box, era, answers, options) {
  const capabilities = Object.fromEntries(Object.keys(answers).map((method) => [method.split("/")[0], {}]));
  const prepare = (client) => {
    if (era === "old") client.fallbackRequestHandler = async ({ method }) => answers[method]();
    else for (const [method, answer] of Object.entries(answers)) client.setRequestHandler(method, answer);
  };
  return box.connect({ era, capabilities, prepare, ...options });
}

const sample = (text) => ({ model: "m", role: "assistant", content: { type: "text", text } });

describe.each(["old", "new"])("a client of the %s era", (era) => {
  test("is asked while it alone has a call in flight, with the deadline paused and the call sent once", async () => {
    const box = sandbox();
    box.configure({ mcpServers: { s: plainServer(box, { callTimeoutMs: 2000, keepAlive: true }) } });
    const client = await answering(box, era, {
      [SAMPLING.method]: async () => sample("mine"),
      // A person who takes longer than the deadline.
      [ELICITATION.method]: () => sleep(2500, { action: "accept", content: {} }),
    });
    await expect.poll(async () => (await box.daemon("s")).state).toBe("healthy");
    expect(await callJson(client, "s__ask", SAMPLING)).toMatchObject(sample("mine"));
    expect(await callJson(client, "s__ask", ELICITATION)).toMatchObject({ action: "accept" });
    expect(journal(box, "ask")).toHaveLength(2);
  });

  test("gives its roots to its own copy of server-filesystem alone", async () => {
    const box = sandbox({
      config: { mcpServers: { files: { command: "node", args: [FILESYSTEM, "."], shared: false } } },
    });
    const roots = ["a", "b"].map((name) => dirname(box.write(`${name}/note.txt`, `in ${name}`)));
    const clients = await Promise.all(
      roots.map((root) =>
        answering(box, era, { "roots/list": async () => ({ roots: [{ uri: pathToFileURL(root).href }] }) }),
      ),
    );
    for (const [index, client] of clients.entries()) {
      await client.listTools();
      expect(await callText(client, "files__read_text_file", { path: `${roots[index]}/note.txt` })).toMatch(
        /^in [ab]$/,
      );
      expect(await callText(client, "files__read_text_file", { path: `${roots[1 - index]}/note.txt` })).toContain(
        "Access denied",
      );
    }
  });
});

test("the first call after a stop can still be asked, and a cancelled call's question goes to no one else", async () => {
  const box = sandbox();
  box.configure({ mcpServers: { s: plainServer(box) } });
  const answers = { [SAMPLING.method]: async () => sample("mine") };
  const first = await answering(box, "old", answers);
  await callText(first, "s__whoami");
  await box.cli(["stop"]);
  expect(await callJson(first, "s__ask", SAMPLING)).toMatchObject(sample("mine"));

  const cancel = new AbortController();
  const held = first.callTool({ name: "s__write", arguments: { hold: true } }, undefined, { signal: cancel.signal });
  await expect.poll(() => journal(box, "write")).toHaveLength(1);
  cancel.abort();
  await expect(held).rejects.toThrow();
  expect((await callJson(await answering(box, "old", answers), "s__ask", SAMPLING)).error.message).toContain(
    "given up a call",
  );
});

test("a question is refused while two clients have calls in flight, or if the client cannot answer it", async () => {
  const box = sandbox();
  box.configure({ mcpServers: { s: plainServer(box) } });
  let asked = 0;
  const answers = { [SAMPLING.method]: async () => sample(String(++asked)) };
  const [first, second] = [await answering(box, "old", answers), await answering(box, "new", answers)];
  const held = callText(first, "s__write", { text: "x", hold: true });
  await expect.poll(() => journal(box, "write")).toHaveLength(1);

  expect((await callJson(second, "s__ask", SAMPLING)).error.message).toContain('"shared": false');
  await callText(second, "s__release");
  await held;
  expect((await callJson(first, "s__ask", ELICITATION)).error.message).toContain("does not support elicitation");
  expect((await callJson(first, "s__ask", { method: "roots/list" })).error.code).toBe(-32601);
  expect(asked).toBe(0);
});
