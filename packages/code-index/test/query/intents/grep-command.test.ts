import { execSync } from "node:child_process";
import { expect, it } from "vitest";
import { interpret } from "../../../src/query/intents/interpret.ts";

it.each([
  ['grep -rn "create_user" --include=*.py', { texts: ["create_user"], files: { paths: [], include: ["*.py"] } }],
  [
    "grep -ri 'not found' src lib | head -5",
    { texts: ["not found"], ignoreCase: true, files: { paths: ["src", "lib"] } },
  ],
  ['grep "a b" src/ 2>/dev/null', { texts: ["a b"], ignoreCase: false, files: { paths: ["src/"] } }],
  ["grep -rn -A 3 x . --exclude-dir test", { texts: ["x"], files: { paths: [], exclude: ["test"] } }],
  ["git grep -F 'a.b(' -- '*.ts'", { texts: ["a.b("], files: { paths: ["*.ts"] } }],
  ["rg -t rust -g '!tests/**' unwrap", { texts: ["unwrap"], files: { include: ["*.rs"], exclude: ["tests/**"] } }],
  ["rg 'fn \\w+|impl' -S", { kind: "regex", pattern: "fn \\w+|impl", ignoreCase: true }],
  ["grep -rn PORT in src/", { texts: ["PORT"], files: { paths: ["src/"] } }],
  ['grep "t.Errorf" in time/', { kind: "text", texts: ["t.Errorf"], within: "time/" }],
  ["grep a.b(c)", { kind: "text", texts: ["a.b(c)"] }],
  ["grep for not found", { kind: "text", texts: ["not found"] }],
  ["grep --verbose", { kind: "text", texts: ["--verbose"] }],
])("reads %s", (query, expected) => {
  expect(interpret({ query })).toMatchObject(expected);
});

it("refuses an option that would turn the answer round", () => {
  expect(() => interpret({ query: "grep -rv TODO" })).toThrow(/has no --invert-match/);
});

const LINES = [
  "f(x)",
  "fx",
  "a|b",
  "a",
  "b",
  "aa",
  "a+",
  "A 1",
  "cat",
  "concat",
  "x]",
  'say "hi"',
  "a{2}",
  "a.b",
  "-x",
];

it.each([
  "grep -h 'f(x)'",
  "grep -E 'f(x)'",
  "grep -h 'a|b'",
  'grep -h "a\\|b"',
  "egrep 'a|b'",
  "grep -h 'a+'",
  "grep -x 'a\\+'",
  "grep -h 'a\\{2\\}'",
  "grep -h 'a{2}'",
  "grep -w cat",
  "grep -h '\\<cat\\>'",
  "grep -i '^a [[:digit:]]$'",
  "grep -h '[](]'",
  "grep -Fw a.b",
  "grep -e '^f' -e '-x'",
  'grep -h "\\"h."',
])("matches the lines that %s matches", (command) => {
  const expected = execSync(command, { input: LINES.join("\n"), encoding: "utf8", stdio: "pipe" });
  const { pattern, ignoreCase } = interpret({ query: command });
  const matching = LINES.filter((line) => new RegExp(pattern, ignoreCase ? "i" : "").test(line));
  expect(matching).toEqual(expected.trimEnd().split("\n"));
});
