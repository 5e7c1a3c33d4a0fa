import { expect, it } from "vitest";
import { interpret } from "../../../src/query/intents/interpret.ts";

const overview = { kind: "outline", subject: "." };
const of = (kind, ...names) => ({ kind, names });

it.each([
  ["give me an overview", overview],
  ["give me an overview of this repository: architecture, main packages and entry points", overview],
  ["What does this project do?", overview],
  ["how is the codebase structured", overview],
  ["project structure", overview],
  ["how do I run the tests?", overview],
  ["list the files in src/routes", { kind: "outline", subject: "src/routes" }],
  ["outline of `src/a.ts`", { kind: "outline", subject: "src/a.ts" }],
  ["what's in the api folder?", { kind: "outline", subject: "api" }],
  ["what methods does Cart have?", { kind: "outline", subject: "Cart" }],
  ["what breaks if I change Cart.add?", of("impact", "Cart.add")],
  ["What would break if we changed the signature of add()?", of("impact", "add")],
  ["what is affected by changing src/a.ts", of("impact", "src/a.ts")],
  ["impact of removing add and total", of("impact", "add", "total")],
  ["what do my changes affect?", of("impact")],
  ["what is affected by the changes on this branch?", { ...of("impact"), ofBranch: true }],
  ["which tests cover verify_password?", of("tests", "verify_password")],
  ["what tests should I run after changing src/a.ts?", of("tests", "src/a.ts")],
  ["which tests break if I change total", of("tests", "total")],
  ["tests for Cart.add", of("tests", "Cart.add")],
  ["is parse_url tested?", of("tests", "parse_url")],
  ["which tests should I run?", of("tests")],
  ["trace pay to Disk.write", { kind: "trace", from: "pay", to: "Disk.write" }],
  ["how does main end up calling save?", { kind: "trace", from: "main", to: "save" }],
  ["call path from run to exit", { kind: "trace", from: "run", to: "exit" }],
])("reads %j", (query, intent) => {
  expect(interpret({ query })).toEqual(intent);
});

it.each([
  "tests for parsing",
  "path to file",
  "what breaks when I delete a cookie",
  "convert a path to a URL",
  "what happens when the token expires",
  "impact of slow disks",
  "stack trace to string",
  "how does the client reach the server over TLS",
  "structure of the error response",
])("leaves %j to a search", (query) => {
  expect(interpret({ query }).kind).toBe("search");
});
