import { execSync } from "node:child_process";
import { expect, it } from "vitest";
import { MAX_WEAK_USERS } from "../../../../src/query/answers/reach/guesses.ts";
import { MAX_COMMANDS } from "../../../../src/query/answers/testing/commands.ts";
import { MAX_FOLLOWED } from "../../../../src/query/answers/testing/tests.ts";
import { project } from "../../../support/project.ts";
import { startService } from "../../../support/service.ts";

const tests = { intent: "tests" };
const commandsIn = ({ notes }) => notes.flatMap((note) => /Run [\w ]+ with: (.*)/s.exec(note)?.[1] ?? []);
const TAX = { "shop.py": "def tax():\n    pass\n" };
const IMPORTS = "import pytest\nfrom shop import tax\n";

it("finds tests through helpers and through fixtures that take fixtures", async () => {
  const { ask } = await startService();
  const shop = project({
    ...TAX,
    "tests/conftest.py": `${IMPORTS}@pytest.fixture\ndef cart():\n    tax()\n\n@pytest.fixture(name="order")\ndef make_order(cart):\n    pass\n`,
    "tests/test_a.py": `${IMPORTS}def helper():\n    tax()\ndef test_helped():\n    helper()\ndef test_order(\n    other,\n    order: dict,\n):\n    pass\n@pytest.mark.usefixtures("cart")\nclass TestCart:\n    def test_marked(self):\n        pass\ndef test_apart():\n    cart = 1\n`,
    "other/test_b.py": "def test_elsewhere(cart):\n    pass\n",
  });
  const reply = await ask(shop, "which tests cover tax?");
  expect(reply).toMatchObject({ intent: "tests", complete: true });
  expect(reply.results.map(({ symbol, related }) => `${symbol}: ${related[0]}`)).toEqual([
    "test_helped: calls helper → calls tax",
    "TestCart.test_marked: is set up by TestCart → takes the fixture cart → calls tax",
    "test_order: takes the fixture make_order → takes the fixture cart → calls tax",
  ]);
  expect(commandsIn(reply)).toEqual([
    "pytest tests/test_a.py::test_helped tests/test_a.py::test_order tests/test_a.py::TestCart::test_marked",
  ]);
});

it("gives every test in the folder of a fixture that is always used", async () => {
  const { ask } = await startService();
  const shop = project({
    ...TAX,
    "tests/db/conftest.py": `${IMPORTS}@pytest.fixture(autouse=True)\ndef clean():\n    tax()\n`,
    "tests/db/test_a.py": "def test_a(): pass\ndef test_b(): pass\n",
    "tests/test_c.py": "def test_c(): pass\n",
  });
  expect(commandsIn(await ask(shop, "tax", tests))).toEqual(["pytest tests/db/test_a.py"]);
});

it("guesses by name the tests of a route, and says that there may be others", async () => {
  const { ask } = await startService();
  const shop = project({
    "app.py": '@app.put("/pets")\ndef update_pet():\n    pass\n\ndef update_pet_type():\n    pass\n',
    "test_app.py": "def test_update_pet_fails(): pass\ndef test_update_pet_type(): pass\ndef test_other(): pass\n",
  });
  const reply = await ask(shop, "update_pet", tests);
  expect(reply).toMatchObject({
    complete: false,
    symbols: ["test_update_pet_fails"],
    results: [{ certainty: "name" }],
  });
  expect(reply.notes[0]).toContain("through a request or a command (update_pet)");
});

it("reaches a method that only the language calls through its type, as a guess", async () => {
  const { ask } = await startService();
  const shop = project({
    "shop.py": "class Cart:\n    def __len__(self):\n        return 0\n",
    "test_a.py": "from shop import Cart\ndef test_empty():\n    assert not Cart()\n",
  });
  const reply = await ask(shop, "Cart.__len__", tests);
  expect(reply).toMatchObject({ complete: false, symbols: ["test_empty"], results: [{ certainty: "name" }] });
});

it("finds none for a method that nothing calls, though tests use its class", async () => {
  const { ask } = await startService();
  const shop = project({
    "shop.py": "class Cart:\n    def wipe(self):\n        pass\n",
    "test_a.py": "from shop import Cart\ndef test_new():\n    Cart()\n",
  });
  expect(await ask(shop, "wipe", tests)).toMatchObject({ complete: true, notes: ["No test was found to reach wipe."] });
});

it.each([
  [MAX_WEAK_USERS, ["test_pay"]],
  [MAX_WEAK_USERS + 1, []],
])("follows a guess by a common word that %i functions use only if they are few", async (users, expected) => {
  const { ask } = await startService();
  const shop = project({
    "a.py": "class Card:\n    def charge(self): pass\nclass Phone:\n    def charge(self): pass\n",
    "b.py": Array.from({ length: users }, (_, at) => `def pay${at}(means):\n    means.charge()\n`).join(""),
    "test_b.py": "from b import pay0\ndef test_pay():\n    pay0(None)\n",
  });
  expect(await ask(shop, "Card.charge", tests)).toMatchObject({ symbols: expected, complete: expected.length > 0 });
});

it("puts first, of many far tests, those that share a rare word with the subject, and gives their command too", async () => {
  const { ask } = await startService();
  const cases = Array.from({ length: 60 }, (_, at) => `def test_${at === 55 ? "tax" : `case${at}`}():\n    run()\n`);
  const shop = project({
    "a.py": "def add_tax(): pass\ndef total():\n    add_tax()\ndef run():\n    total()\n",
    "test_a.py": `from a import run\n${cases.join("")}`,
  });
  const [all, first] = commandsIn(await ask(shop, "add_tax", tests));
  expect(all).toBe("pytest test_a.py");
  expect(first).toMatch(/^pytest test_a.py::test_tax( \S+){9}$/);
});

it("puts a far test that is named after a call's condition before one that only uses its words", async () => {
  const { ask } = await startService();
  const shop = project({
    "a.js":
      'function round() {}\nfunction check(rule) {\n  if (rule === "stepOf") addIssue(round());\n}\nfunction parse() { check(); }\nexport function run() { parse(); }\n',
    "a.test.js":
      'import { run } from "./a.js";\ntest("all", () => { addIssue(stepOf(run())); });\ntest("stepOf", () => { stepOf(run()); });\ntest("plain", () => { run(); });\ntest("issue", () => { addIssue(run()); });\n',
  });
  expect((await ask(shop, "round", tests)).symbols.slice(0, 2)).toEqual(["stepOf", "all"]);
});

it.each([
  ["a decorator", { "a.py": "@register\ndef tax():\n    pass\n" }, "may be called by a framework"],
  [
    "a table that is filled on loading",
    { "a.js": 'function tax() {}\nhooks.set("tax", tax);\n' },
    "reached on loading",
  ],
  ["Go's init", { "a.go": "package a\nfunc tax() {}\nfunc init() { tax() }\n" }, "reached on loading"],
  [
    "a trait",
    { "a.rs": "fn tax() {}\nstruct P;\nimpl Display for P {\n  fn fmt(&self) { tax() }\n}\n" },
    "P.fmt may be called",
  ],
  [
    "an example in its documentation",
    { "a.rs": "/// ```\n/// tax();\n/// ```\npub fn tax() {}\n" },
    "may run as tests too",
  ],
])("does not rule out a test that gets there through %s", async (_, files, gap) => {
  const { ask } = await startService();
  const reply = await ask(project(files), "tax", tests);
  expect(reply.complete).toBe(false);
  expect(reply.notes[0]).toContain(gap);
});

it("knows a test file with a name of the project's own, and the runner that it imports", async () => {
  const { ask } = await startService();
  const shop = project({
    "tax.ts": "export function tax() {}\n",
    "tax.clienttest.ts":
      'import { after } from "node:test";\nimport { it } from "vitest";\nimport { tax } from "./tax";\nit("adds", () => expect(tax()));\n',
  });
  expect(commandsIn(await ask(shop, "tax", tests))).toEqual(["npx vitest run tax.clienttest.ts"]);
});

it("includes a test that was itself changed", async () => {
  const { ask } = await startService();
  const shop = project({ ...TAX, "test_a.py": "def test_a():\n    pass\n\ndef test_b():\n    pass\n" });
  shop.write({ "test_a.py": "def test_a():\n    pass\n\ndef test_b():\n    assert 1\n" });
  expect(commandsIn(await ask(shop, "which tests should I run?"))).toEqual(["pytest test_a.py::test_b"]);
});

it("gives a command that runs just those tests, whatever their titles and paths hold", async () => {
  const { ask } = await startService();
  const test = (title, body) =>
    `it(${JSON.stringify(title)}, () => { ${body}; console.log("ran", ${title.length}); });\n`;
  const shop = project({
    "-a b/package.json": '{"type": "module"}',
    "-a b/tax.js": "export function tax() {}\n",
    "-a b/it's.test.js": `import { it } from "node:test";\nimport { tax } from "./tax.js";\n${test("isn't (1+1); `exit 3`", "tax()")}${test("other", "")}`,
  });
  const [command] = commandsIn(await ask(shop, "tax", tests));
  expect(execSync(command, { cwd: shop.path, encoding: "utf8" }).match(/ran \d+/g)).toEqual(["ran 21"]);
});

const JS = { "tax.ts": "export function tax() {}\n" };
const JS_IMPORT = 'import { tax } from "./tax";\n';
const JAVA = { "src/main/java/a/Shop.java": "package a;\nclass Shop {\n  static void tax() {}\n}\n" };
const javaTest = (head, body) => `package a;\n${head} {\n${body}\n  @Test void apart() {}\n}\n`;

it.each([
  [
    "unittest, with a hook",
    {
      ...TAX,
      "tests/test_a.py":
        "import unittest\nfrom shop import tax\nclass A(unittest.TestCase):\n    def setUp(self):\n        tax()\n    def test_a(self): pass\nclass B(unittest.TestCase):\n    def test_b(self): pass\n",
    },
    "python -m unittest tests.test_a.A.test_a",
  ],
  [
    "Django",
    {
      ...TAX,
      "manage.py": "",
      "app/tests.py":
        "from django.test import TestCase\nfrom shop import tax\nclass A(TestCase):\n    def test_a(self):\n        tax()\n",
    },
    "python manage.py test app.tests",
  ],
  [
    "Vitest, with a hook",
    {
      ...JS,
      "package.json": '{"devDependencies": {"vitest": "4"}}',
      "a.test.ts": `${JS_IMPORT}describe("a cart", () => {\n  beforeEach(() => tax());\n  it("adds", () => {});\n});\nit("other", () => {});\n`,
    },
    "npx vitest run '--testNamePattern=a cart' a.test.ts",
  ],
  [
    "Jest, with a computed title",
    {
      ...JS,
      "package.json": '{"devDependencies": {"jest": "30"}}',
      "a.test.ts": `${JS_IMPORT}it.each([1])("takes %i", () => tax());\nit("other", () => {});\n`,
    },
    "npx jest a.test.ts",
  ],
  [
    "Node, with a subtest",
    {
      ...JS,
      "a.test.ts": `${JS_IMPORT}import test from "node:test";\ntest("cart", (t) => {\n  t.test("adds", () => tax());\n});\ntest("other", () => {});\n`,
    },
    "node --test '--test-name-pattern=adds|cart' a.test.ts",
  ],
  [
    "Node, with a title from a table",
    {
      ...JS,
      "a.test.ts": `${JS_IMPORT}import test from "node:test";\nfor (const row of rows) test(row.name, () => tax());\n`,
    },
    "node --test a.test.ts",
  ],
  [
    "pytest, with a helper that is named like a test",
    {
      ...TAX,
      "tests/helpers.py": `${IMPORTS}def test_data():\n    tax()\n`,
      "tests/test_a.py": "from tests.helpers import test_data\ndef test_a():\n    test_data()\n",
    },
    "pytest tests/test_a.py",
  ],
  [
    "Go, with a build tag",
    {
      "go.mod": "module shop\n",
      "a.go": "package a\nfunc tax() {}\n",
      "a_test.go": "//go:build slow && linux\n\npackage a\nfunc TestA(t *T) { tax() }\n",
    },
    "go test -tags slow . -run '^(TestA)$'",
  ],
  [
    "Go",
    {
      "go.mod": "module shop\n",
      "a/a.go": "package a\nfunc tax() {}\n",
      "a/a_test.go": 'package a\nfunc TestA(t *T) {\n  t.Run("x", func(t *T) { tax() })\n}\nfunc TestB(t *T) {}\n',
    },
    "go test ./a -run '^(TestA)$'",
  ],
  [
    "Maven, with tests that a subclass inherits",
    {
      ...JAVA,
      "pom.xml": "<project/>",
      "src/test/java/a/BaseTest.java": javaTest("abstract class BaseTest", "  @Test void adds() { Shop.tax(); }"),
      "src/test/java/a/DiskTest.java": "package a;\nclass DiskTest extends BaseTest {}\n",
    },
    "mvn test '-Dtest=DiskTest#adds'",
  ],
  [
    "Gradle, with a hook",
    {
      ...JAVA,
      "build.gradle": "",
      gradlew: "",
      "src/test/java/a/ATest.java": javaTest("class ATest", "  @BeforeEach void open() { Shop.tax(); }"),
    },
    "./gradlew test --tests a.ATest",
  ],
  [
    "xUnit",
    {
      "Shop.cs": "class Shop {\n  public static void tax() {}\n}\n",
      "Shop.Tests/T.csproj": "<Project/>",
      "Shop.Tests/A.cs":
        "class A {\n  [Fact]\n  public void Adds() { Shop.tax(); }\n  [Fact] public void Other() {}\n}\n",
    },
    "cd Shop.Tests && dotnet test --filter 'FullyQualifiedName~A.Adds'",
  ],
  [
    "Cargo, beside the code",
    {
      "Cargo.toml": "",
      "src/lib.rs":
        "fn tax() {}\n#[cfg(test)]\nmod tests {\n  use super::*;\n  #[tokio::test]\n  async fn adds() { tax(); }\n  #[test]\n  fn other() {}\n}\n",
    },
    "cargo test -- tests::adds",
  ],
  [
    "RSpec",
    { Gemfile: "", "lib/a.rb": "def tax; end\n", "spec/a_spec.rb": 'it "adds" do\n  tax()\nend\nit "other" do\nend\n' },
    "bundle exec rspec spec/a_spec.rb:1",
  ],
  [
    "PHPUnit",
    {
      "composer.json": "{}",
      "a.php": "<?php\nfunction tax() {}\n",
      "tests/ATest.php":
        "<?php\nclass ATest {\n  public function testAdds() { tax(); }\n  public function testOther() {}\n}\n",
    },
    String.raw`vendor/bin/phpunit --filter '/\b(ATest::testAdds\b)/'`,
  ],
  [
    "ExUnit",
    {
      "mix.exs": "",
      "lib/a.ex": "defmodule Shop do\n  def tax(), do: 1\nend\n",
      "test/a_test.exs": 'defmodule ATest do\n  test "adds" do\n    Shop.tax()\n  end\n  test "other" do\n  end\nend\n',
    },
    "mix test test/a_test.exs:2",
  ],
  [
    "XCTest",
    {
      "Package.swift": "",
      "Sources/a.swift": "func tax() {}\n",
      "Tests/A.swift": "class ATests: XCTestCase {\n  func testAdds() { tax() }\n  func testOther() {}\n}\n",
    },
    "swift test --filter ATests/testAdds",
  ],
  [
    "GoogleTest",
    {
      "a.h": "inline int tax() { return 1; }\n",
      "a_test.cc": '#include "a.h"\nTEST(Cart, Adds) { tax(); }\nTEST(Cart, Other) {}\n',
    },
    "env 'GTEST_FILTER=*Cart*.Adds*' ctest --test-dir build",
  ],
])("knows the tests and the command of %s", async (_, files, command) => {
  const { ask } = await startService();
  expect(commandsIn(await ask(project(files), "tax", tests))).toEqual([command]);
});

it("gives no command where the project does not show its runner", async () => {
  const { ask } = await startService();
  const reply = await ask(project({ ...JS, "a.test.ts": `${JS_IMPORT}it("adds", () => tax());\n` }), "tax", tests);
  expect(reply.notes).toContain("The project's files do not show how to run a.test.ts.");
});

it.each([
  [2, "Run their files with: pytest tests/test_0.py tests/test_1.py"],
  [200, "Run them among others with: pytest tests"],
])("shortens a command for the tests of %i files that are too many to name", async (files, note) => {
  const { ask } = await startService();
  const cases = Array.from({ length: 200 / files }, (_, at) => `def test_${at}():\n    tax()\n`).join("");
  const suite = Array.from({ length: files }, (_, at) => [
    `tests/test_${at}.py`,
    `${IMPORTS}${cases}def test_other(): pass\n`,
  ]);
  const { notes } = await ask(project({ ...TAX, ...Object.fromEntries(suite) }), "tax", tests);
  expect(notes).toContain(`They are too many to name. ${note}`);
});

it("names the projects whose commands it leaves out", async () => {
  const { ask } = await startService();
  const parts = Array.from({ length: MAX_COMMANDS + 2 }, (_, at) => [
    [`p${at}/pyproject.toml`, ""],
    [`p${at}/test_a.py`, `${IMPORTS}def test_a():\n    tax()\n`],
  ]);
  const reply = await ask(project({ ...TAX, ...Object.fromEntries(parts.flat()) }), "tax", tests);
  expect(commandsIn(reply)).toHaveLength(MAX_COMMANDS);
  expect(reply.notes.join()).toContain("2 more projects have such tests (p6, p7)");
});

it("does not say that there is no test where it stopped early", async () => {
  const { ask } = await startService();
  const users = (part) =>
    Array.from({ length: MAX_FOLLOWED / 10 }, (_, at) => `def f${part}_${at}():\n    tax()\n`).join("");
  const files = Array.from({ length: 10 }, (_, part) => [`part${part}.py`, `from shop import tax\n${users(part)}`]);
  const reply = await ask(project({ ...TAX, ...Object.fromEntries(files) }), "tax", tests);
  expect(reply.complete).toBe(false);
  expect(reply.notes).toEqual([
    expect.stringContaining("stopped after 1 hop"),
    "No test could be confirmed to reach tax.",
  ]);
});
