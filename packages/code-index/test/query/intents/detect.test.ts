import fc from "fast-check";
import { expect, it } from "vitest";
import { detectIntent } from "../../../src/query/intents/detect.ts";

const about = (kind, name, queries) => queries.map((query) => [query, { kind, name }]);
const plain = (kind, queries) => queries.map((query) => [query, { kind }]);

it.each([
  ...about("definition", "UserService", [
    "show me the definition of UserService",
    "show me the UserService class",
    "Where is `UserService` defined?",
    "class UserService",
    "find classes named UserService",
    "go to definition of UserService",
    "where is the UserService class?",
    "find the implementation of UserService",
  ]),
  ...about("callers", "Login", [
    "what calls the Login method?",
    "who calls Login()",
    "is Login ever called?",
    "find all callers of Login",
    "which functions call Login?",
    "where is Login called?",
    "Where is Login called from",
    "find all calls to Login in the codebase",
    "who's calling Login",
    "list the methods that invoke `Login`",
  ]),
  ...about("callers", "Session.send", [
    "callers of Session.send",
    "what calls the send method of Session",
    "who calls Session's send",
  ]),
  ...about("callees", "Login", [
    "what does Login call?",
    "callees of Login",
    "functions called by Login",
    "which methods does the Login function call",
  ]),
  ...about("references", "MAX_SIZE", [
    "references to MAX_SIZE",
    "where is MAX_SIZE used?",
    "find usages of MAX_SIZE",
    "who uses MAX_SIZE",
    "is MAX_SIZE used anywhere?",
    "what references MAX_SIZE",
  ]),
  ...about("implementers", "IRepository", [
    "find all classes that implement IRepository",
    "implementations of IRepository<T>",
    "subclasses of IRepository",
    "which classes are derived from IRepository",
    "what extends IRepository?",
    "which classes inherit from IRepository",
    "who implements the IRepository interface",
    "what are the subclasses of IRepository?",
    "types implementing IRepository",
  ]),
  ["callers of Shop::Cart#empty?", { kind: "callers", name: "Shop::Cart#empty" }],
  ["what calls parseConfig, and with which arguments?", { kind: "callers", name: "parseConfig" }],
  ["where is caching implemented?", { kind: "name", name: "caching" }],
  ["retries = 3;", { kind: "text", isGuess: true }],
  ["where is parse defined in src/a.ts", { kind: "definition", name: "parse", within: "src/a.ts" }],
  ["definition of parse in src/a.ts", { kind: "definition", name: "parse", within: "src/a.ts" }],
  ...about("name", "mergeConfig", ["mergeConfig", "what is mergeConfig?", "find mergeConfig"]),
  ["find all TODO comments", { kind: "text", texts: ["TODO"], wholeWord: true }],
  ["list TODOs and FIXMEs in src/api", { kind: "text", texts: ["TODO", "FIXME"], within: "src/api" }],
  ['"a  OR b*"', { kind: "text", texts: ["a  OR b*"] }],
  ['"what calls Login"', { kind: "text", texts: ["what calls Login"] }],
  ["where is the string 'not found' used?", { kind: "text", texts: ["not found"] }],
  ['find "localhost:8080"', { kind: "text", texts: ["localhost:8080"] }],
  ["grep process.env.PORT", { kind: "text", texts: ["process.env.PORT"] }],
  ["src/a.ts:10-80", { kind: "read", path: "src/a.ts", first: 10, last: 80 }],
  ["show src/my file.ts:7", { kind: "read", path: "src/my file.ts", first: 7 }],
  ["a.ts#L3-L4", { kind: "read", path: "a.ts", first: 3, last: 4 }],
  ...plain("history", [
    "find recent changes in authentication code",
    "what changed recently in billing?",
    "last 3 commits",
    "history of src/a.ts",
    "who changed the parser",
  ]),
  ["what was changed last week", { kind: "history", since: "1 weeks ago" }],
  ...plain("changes", [
    "what changed in the new feature?",
    "what did this branch change?",
    "diff against main",
    "changes on feature/x",
    "which files were modified",
  ]),
  ["show my uncommitted changes", { kind: "changes", uncommitted: true }],
  ...plain("search", [
    "find code that validates email addresses",
    "find all authentication code",
    "how are state changes detected",
    "what calls the payment provider when a card expires",
    "todo list rendering",
    "browser history navigation",
    "implementation of the retry policy",
    'how is the "Accept" header negotiated',
    "user authentication",
    "circular references",
    "users controller",
    "how is caching used",
    "user's session isn't saved",
  ]),
])("reads %s", (query, intent) => {
  expect(detectIntent(query)).toMatchObject(intent);
});

it("gives any text an intent", () => {
  const word = fc.oneof(fc.constantFrom("what", "calls", "of", "in", '"', "`", ":1", "the", "changed"), fc.string());
  fc.assert(
    fc.property(fc.array(word, { maxLength: 60 }), (words) => typeof detectIntent(words.join(" ")).kind === "string"),
  );
});
