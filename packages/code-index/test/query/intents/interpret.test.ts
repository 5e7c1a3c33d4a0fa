import fc from "fast-check";
import { expect, it } from "vitest";
import { interpret } from "../../../src/query/intents/interpret.ts";
import { INTENTS } from "../../../src/tools.ts";

it.each([
  ["search", "what calls login", { kind: "search" }],
  ["text", ' "a", b ', { kind: "text", texts: [' "a", b '], wholeWord: false }],
  ["regex", "a{1,2} in src/", { kind: "regex", pattern: "a{1,2} in src/" }],
  ["definition", "A, b,C, b,", { kind: "definition", names: ["A", "b", "C"] }],
  ["definition", "type, the", { kind: "definition", names: ["type", "the"] }],
  ["implementers", "Map<K, V>, `Set`", { kind: "implementers", names: ["Map", "Set"] }],
  ["callers", "send(a, b), Pool->close()", { kind: "callers", names: ["send", "Pool->close"] }],
  ["callees", "operator<, operator()", { kind: "callees", names: ["operator<", "operator()"] }],
  ["references", "GET /pets/{id}", { kind: "references", names: ["GET /pets/{id}"] }],
  ["read", "Makefile", { kind: "read", path: "Makefile" }],
  ["read", "show me.ts:3-9", { kind: "read", path: "show me.ts", first: 3, last: 9 }],
  ["history", "diff", { kind: "history", topic: "diff" }],
  ["changes", ".", { kind: "changes", topic: "", uncommitted: false }],
])("with the intent %s, takes %j as the bare subject", (intent, query, expected) => {
  expect(interpret({ query, intent })).toEqual({ ...expected, isExplicit: true });
});

it("names the fix for an unknown intent, for no name and for too many", () => {
  const names = (length) => Array.from({ length }, (_, at) => `name${at}`).join();
  expect(() => interpret({ query: "a", intent: "usages" })).toThrow(/"usages" is not an intent.*references/);
  expect(() => interpret({ query: " , ", intent: "callers" })).toThrow(/names no symbol/);
  expect(interpret({ query: names(20), intent: "callers" }).names).toHaveLength(20);
  expect(() => interpret({ query: names(21), intent: "callers" })).toThrow(/21 names, and the limit is 20/);
});

it.each([
  ["usages of a and b in backend/", { kind: "references", names: ["a", "b"], within: "backend/" }],
  ["definitions of A, B and C", { kind: "definition", names: ["A", "B", "C"] }],
  ["what calls a or b", { kind: "callers", names: ["a", "b"] }],
  ["what calls authenticate or verify_password?", { kind: "callers", names: ["authenticate", "verify_password"] }],
  [
    "Find all usages of get_password_hash and verify_password in the backend",
    { kind: "references", names: ["get_password_hash", "verify_password"], within: "backend" },
  ],
  ["where is create_user used in backend/app?", { kind: "references", names: ["create_user"], within: "backend/app" }],
  ["where are Cart, Order, and User defined", { kind: "definition", names: ["Cart", "Order", "User"] }],
  ["who calls the save() and load(a, b) methods", { kind: "callers", names: ["save", "load"] }],
  ["subclasses of List<T> and Map<K, V>", { kind: "implementers", names: ["List", "Map"] }],
  ["callers of send on Session and close on Pool", { kind: "callers", names: ["Session.send", "Pool.close"] }],
  ["callers of send in Session", { kind: "callers", names: ["Session.send"] }],
  ["callers of send in the Api folder", { kind: "callers", names: ["send"], within: "Api" }],
  ["Is verify_token still used anywhere, or can I delete it?", { kind: "references", names: ["verify_token"] }],
  ["who calls login and why", { kind: "callers", names: ["login"] }],
  ["what calls parseConfig at start-up", { kind: "callers", names: ["parseConfig"] }],
  ["what calls parseConfig after loadEnv", { kind: "search" }],
  ["what calls parseConfig, and what calls loadEnv", { kind: "search" }],
  ["how are locks and mutexes used", { kind: "search" }],
  ["code for login and logout", { kind: "search" }],
  ["where is caching implemented in the backend", { kind: "search" }],
  ["login and logout", { kind: "search" }],
  ["retries in workers", { kind: "search" }],
])("reads every name in %j, or searches", (query, expected) => {
  expect(interpret({ query })).toEqual(expected);
});

it("reads a list of names back from any of the ways to write it", () => {
  const name = fc.stringMatching(/^[a-z]{1,6}[A-Z_][a-z]{1,6}$/);
  const wording = fc.constantFrom("what calls", "callers of", "find all calls to");
  const list = fc.uniqueArray(name, { minLength: 2, maxLength: 6 });
  const property = fc.property(wording, list, fc.constantFrom(", ", " and ", ", or "), (opening, names, joint) => {
    const query = `${opening} ${names.slice(0, -1).join(", ")}${joint}${names.at(-1)} in src/`;
    expect(interpret({ query })).toEqual({ kind: "callers", names, within: "src/" });
    expect(interpret({ query: names.join(), intent: "callers" }).names).toEqual(names);
  });
  fc.assert(property, { seed: 1 });
});

const PIECES = [
  "what ",
  "calls ",
  "of ",
  " in ",
  " and ",
  "the ",
  "changed ",
  "grep ",
  "-e ",
  "a",
  "1",
  ":1",
  "[:",
  ...` ,"'\`(<[\\|/.`,
];

function outcome(args) {
  try {
    return interpret(args).kind;
  } catch (error) {
    return error.code;
  }
}

it("gives any text an intent, or an error that is about the input", () => {
  const text = fc.array(fc.oneof(fc.constantFrom(...PIECES), fc.string()), { maxLength: 60 });
  const property = fc.property(text, fc.constantFrom(undefined, ...INTENTS), (pieces, intent) => {
    expect([...INTENTS, "name", "INVALID_INPUT"]).toContain(outcome({ query: pieces.join(""), intent }));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

// At these sizes, a pattern that backtracks would outlast the test's time limit many times over.
it.each([290, 200_000])("interprets %i characters of any one piece", (length) => {
  for (const piece of PIECES) {
    for (const opening of ["", "what calls ", "grep -r ", "history of "]) {
      const query = `${opening.padEnd(length, piece)}!`;
      for (const intent of [undefined, "read", "callers"]) expect(outcome({ query, intent })).toBeDefined();
    }
  }
});
