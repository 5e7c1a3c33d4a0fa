import { mkdirSync } from "node:fs";
import { docentPaths } from "@docent/common/paths";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Audience, MAX_KEPT_LENGTH } from "../../src/servers/audience.ts";
import { combined, covers, keyOf, relayed } from "../../src/servers/capabilities.ts";
import { offerSchema } from "../../src/servers/link.ts";
import { LastOffer, MAX_VARIANTS } from "../../src/servers/offers.ts";
import { Scouts } from "../../src/servers/scouts.ts";

const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const flag = fc.constant({});
const capabilities = some({
  sampling: some({ tools: flag }),
  elicitation: some({ form: flag, url: flag }),
  extensions: fc.dictionary(
    fc.constantFrom("ui", "__proto__", "x"),
    some({ mimeTypes: fc.array(fc.constantFrom("a", "b")), on: fc.boolean(), level: fc.nat(2) }),
  ),
});

test("what two clients have between them covers each, so that telling a server once is enough", () => {
  fc.assert(
    fc.property(capabilities, capabilities, (a, b) => {
      const both = combined(a, b);
      expect([covers(both, a), covers(both, b)]).toEqual([true, true]);
      expect(keyOf(combined(a, a))).toBe(keyOf(a));
    }),
  );
});

test("an empty elicitation keeps its meaning of forms", () => {
  expect(combined({ elicitation: {} }, { elicitation: { url: {} } })).toEqual({ elicitation: { form: {}, url: {} } });
  expect(covers({ elicitation: { url: {} } }, { elicitation: {} })).toBe(false);
  expect(covers({ elicitation: {} }, { elicitation: { form: {} } })).toBe(true);
});

test("tasks and malformed capabilities are not passed on", () => {
  const extensions = { "io.modelcontextprotocol/tasks": {}, ui: {} };
  expect(relayed({ tasks: {}, sampling: true, extensions })).toEqual({ extensions: { ui: {} } });
});

function lastOffer(id) {
  mkdirSync(docentPaths().state, { recursive: true });
  return new LastOffer(docentPaths(), id, "fingerprint");
}
const kind = (number) => ({ experimental: { [number]: {} } });
function learn(last, number, name, version = "1") {
  const news = { told: kind(number), offer: offerSchema.parse({ tools: [{ name }], version }) };
  last.take(news, [news]);
}

test("only the offers to the latest kinds of client are kept", () => {
  const last = lastOffer("many");
  for (let number = 0; number <= MAX_VARIANTS; number++) learn(last, number, `tool${number}`);
  const reread = lastOffer("many");
  expect([reread.variantFor(kind(0)), reread.current.tools.length]).toEqual([undefined, MAX_VARIANTS]);
  expect(reread.variantFor(kind(1)).tools).toEqual([{ name: "tool1" }]);
});

test.each([
  ["its tools", [1, "new"]],
  ["its version", [2, "new", "2"]],
])("a server that changes %s is no longer listed as it was to other clients", (id, change) => {
  const last = lastOffer(id);
  learn(last, 0, "old");
  learn(last, 1, "old");
  learn(last, ...change);
  expect([last.variantFor(kind(0)), last.current.tools]).toEqual([undefined, [{ name: "new" }]]);
});

test("oversized capabilities do not outlast their client", () => {
  const audience = new Audience(true, lastOffer("kept"));
  const leaving = new AbortController();
  for (const declared of [{ sampling: {} }, { experimental: { ["x".repeat(MAX_KEPT_LENGTH)]: {} } }])
    audience.join({ declared, closed: leaving.signal, caller: { remote: true } });
  leaving.abort();
  expect(audience.capabilities).toEqual({ sampling: {} });
});

test("each kind of client is scouted once, and only so many kinds", async () => {
  const removed = [];
  const scouts = new Scouts({ units: { remove: (unit) => removed.push(unit) } });
  const create = () => ({ learn: async () => {}, unit: { whenHealthy: async () => {} } });
  await scouts.send(kind(0), create);
  await scouts.send(kind(0), create);
  expect(removed).toHaveLength(1);
  for (let number = 1; number <= MAX_VARIANTS; number++) await scouts.send(kind(number), create);
  expect(removed).toHaveLength(MAX_VARIANTS);
});
