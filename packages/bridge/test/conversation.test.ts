import fc from "fast-check";
import { expect, test } from "vitest";
import { Conversation } from "../src/conversation.ts";

const wire = (message) => [{ jsonrpc: "2.0", ...message }, JSON.stringify({ jsonrpc: "2.0", ...message })];

test("through any run of crashes, upgrades and stops, each request gets one answer and is acted on unmarked once", () => {
  const events = fc.array(
    fc.constantFrom("request", "request", "read", "answer", "crash", "upgrade", "stop", "connect", "connect"),
    { maxLength: 60 },
  );
  fc.assert(
    fc.property(events, (chosen) => {
      const conversation = new Conversation();
      const [answers, unmarked] = [[], []];
      let [requests, supervisor] = [0, undefined];
      const toClient = (lines) => answers.push(...lines.map((line) => JSON.parse(line).id));
      const act = {
        request() {
          const line = conversation.fromClient(
            ...wire({ id: requests++, method: "tools/call" }),
            supervisor !== undefined,
          );
          supervisor?.unread.push(line);
        },
        read() {
          for (const { id, params } of supervisor?.unread.splice(0).map((line) => JSON.parse(line)) ?? []) {
            if (id === undefined) supervisor.resent.push(...params.ids);
            else supervisor.open.push(id) && (supervisor.resent.includes(id) || unmarked.push(id));
          }
        },
        answer: () =>
          supervisor?.open.length &&
          toClient([conversation.fromSupervisor(...wire({ id: supervisor.open.shift(), result: {} }))]),
        crash(drained = false) {
          if (supervisor) toClient(conversation.disconnected(drained));
          supervisor = undefined;
        },
        upgrade: () => act.crash(supervisor?.open.length === 0),
        stop() {
          act.crash();
          toClient(conversation.fail("stopped"));
        },
        connect() {
          supervisor ??= { unread: conversation.replay(), open: [], resent: [] };
        },
      };
      for (const event of [...chosen, "connect", "read", ...chosen.map(() => "answer")]) act[event]();

      expect(answers.sort((a, b) => a - b)).toEqual([...Array(requests).keys()]);
      expect(new Set(unmarked).size).toBe(unmarked.length);
    }),
    { numRuns: 500 },
  );
});

test("a new supervisor gets the handshake and live subscriptions, and the client sees none of its replies", () => {
  const conversation = new Conversation();
  const requests = [
    ["initialize"],
    ["resources/subscribe", "a"],
    ["resources/subscribe", "b"],
    ["resources/unsubscribe", "a"],
  ];
  for (const [id, [method, uri]] of requests.entries()) {
    conversation.fromClient(...wire({ id, method, params: { uri } }), true);
    conversation.fromSupervisor(...wire({ id, result: {} }));
  }
  conversation.disconnected(false);
  const replayed = conversation.replay().map((line) => JSON.parse(line));
  expect(replayed).toMatchObject([
    { method: "initialize" },
    { method: "notifications/initialized" },
    { params: { uri: "b" } },
  ]);
  expect(conversation.fromSupervisor(...wire({ id: replayed[0].id, result: {} }))).toBeUndefined();
});

test("an answer to a dead supervisor's question does not reach the next one", () => {
  const conversation = new Conversation();
  const ask = () => JSON.parse(conversation.fromSupervisor(...wire({ id: 0, method: "elicitation/create" }))).id;
  const stale = ask();
  conversation.disconnected(false);
  const fresh = ask();
  expect(conversation.fromClient(...wire({ id: stale, result: {} }), true)).toBeUndefined();
  expect(JSON.parse(conversation.fromClient(...wire({ id: fresh, result: {} }), true)).id).toBe(0);
});
