import { expect, it } from "vitest";
import { MAX_MORE_FILES, MAX_SYMBOLS } from "../../../../src/query/answers/outline/folder.ts";
import { MAX_SAMPLE } from "../../../../src/query/answers/outline/most-used.ts";
import { allPages } from "../../../support/pages.ts";
import { project } from "../../../support/project.ts";
import { startService } from "../../../support/service.ts";

const outline = { intent: "outline" };
const SHOP = {
  "README.md": '# Shop\n\n[![CI](a.svg)](b)\n<img src="logo.png">\n\nSells [tea](https://example.com) by post.\n',
  "package.json": '{"name": "shop", "bin": {"shop": "src/cli.ts"}, "scripts": {"docs": "x", "test": "vitest run"}}',
  "pnpm-lock.yaml": "",
  Makefile: "release:\n\techo\n",
  "api/pyproject.toml": '[project]\nname = "shop-api"\ndescription = "The server"\n[tool.pytest.ini_options]\n',
  "api/app.py":
    '@app.get("/tea")\ndef list_tea(kind: str) -> list:\n    def inner():\n        pass\n    return SECRET_BODY\n',
  "src/cli.ts": 'import { Cart } from "./cart";\nnew Cart();\n',
  "src/cart.ts": "export class Cart {\n  add(item: string): void {\n    const body = 1;\n  }\n}\n\nconst LIMIT = 3;\n",
  "src/web/routes.ts": 'import { Cart } from "../cart";\napp.post("/carts", () => new Cart());\n',
  "test/package.json": '{"name": "fixture"}',
};
const contentsOf = ({ results }) => results.map(({ content }) => content);
const many = (count, entryOf) => Object.fromEntries(Array.from({ length: count }, (_, at) => entryOf(at)));

it("says what a repository is, with its packages, entry points, commands and most used symbols", async () => {
  const { ask } = await startService();
  const reply = await ask(project(SHOP), "give me an overview of this repository");
  expect(reply).toMatchObject({ intent: "outline", complete: true });
  expect(reply.results.map(({ file, symbol, content, related }) => [file, symbol, content, related?.[0]])).toEqual([
    ["README.md", undefined, "# Shop\nSells tea by post.", undefined],
    [
      "package.json",
      "shop",
      "Entry points: shop: src/cli.ts\nCommands: pnpm run test (vitest run), pnpm run docs",
      undefined,
    ],
    ["api/app.py", undefined, "", "entry point, by its name"],
    ["src/cart.ts", "Cart", "class Cart", "used in 2 other files"],
    ["api/pyproject.toml", "shop-api", "The server\nCommands: pip install -e ., pytest", undefined],
    ["src/cli.ts", undefined, "", "entry point, by its name"],
  ]);
  expect(reply.notes).toEqual([
    "10 files, among them 3 .ts, 1 .py.",
    "Folders, with their numbers of files: src/ 3 (web 1), api/ 2, test/ 1.",
    "How it is built and tested also stands in Makefile (release).",
  ]);
});

it.each([
  ["Cargo.toml", '[package]\nname = "shop"\ndescription.workspace = true\n', "cargo test"],
  ["go.mod", "module shop\n", "go test ./..."],
  [
    "pom.xml",
    "<project><parent><artifactId>boot</artifactId></parent><artifactId>shop</artifactId></project>",
    "mvn test",
  ],
  ["composer.json", '\ufeff{"name": "shop", "scripts": {"test": "phpunit"}}', "composer run test"],
  ["pyproject.toml", '[tool.poetry]\r\nname = "shop"\r\n[tool.poetry.scripts]\r\nshop = "a:main"\r\n', "shop: a:main"],
  ["shop.csproj", "<Project/>", "dotnet test"],
  ["mix.exs", "[app: :shop]", "mix test"],
])("reads the package in %s", async (file, text, expected) => {
  const { ask } = await startService();
  const { results } = await ask(project({ [file]: text }), ".", outline);
  expect(results).toMatchObject([{ file, symbol: "shop", content: expect.stringContaining(expected) }]);
});

it("names a damaged manifest, and gives the rest", async () => {
  const { ask } = await startService();
  const reply = await ask(project({ ...SHOP, "Cargo.toml": "[package\n", "web/package.json": "[1," }), ".", outline);
  expect(reply.complete).toBe(false);
  expect(reply.notes[0]).toBe("Cargo.toml has a syntax error in line 1, so its package is left out.");
  expect(reply.symbols).toContain("shop-api");
});

it("says that it judged a large repository by a sample, and names the packages beyond its page", async () => {
  const { ask } = await startService();
  const users = many(MAX_SAMPLE + 50, (at) => [`src/u${at}.ts`, 'import { Cart } from "./cart";\nnew Cart();\n']);
  const packages = many(12, (at) => [`p${at + 10}/package.json`, "{}"]);
  const { results, notes } = await ask(project({ ...SHOP, ...users, ...packages }), ".", outline);
  expect(results.find(({ symbol }) => symbol === "Cart").related[0]).toMatch(`of ${MAX_SAMPLE} sampled files`);
  expect(notes.join("\n")).toMatch(/^More packages: .*p21\.$/m);
});

it("lists a folder's files with their main symbols, its own first", async () => {
  const { ask } = await startService();
  const shop = project(SHOP);
  const reply = await ask(shop, "list the files in src");
  expect(reply.results.map(({ file, lines, content }) => `${file}:${lines} ${content}`)).toEqual([
    "src/cart.ts:1-7 Cart, LIMIT",
    "src/cli.ts:1-2 ",
    "src/web/routes.ts:1-2 POST /carts",
  ]);
  expect((await ask(shop, ".", { ...outline, path: "src/web" })).files).toEqual(["src/web/routes.ts"]);
});

it("counts the symbols and files of a folder that it does not name, and pages to them", async () => {
  const { ask } = await startService();
  const functions = Array.from({ length: MAX_SYMBOLS + 2 }, (_, at) => `def f${at}(): pass\n`).join("");
  const shop = project(many(MAX_MORE_FILES + 15, (at) => [`lib/m${at}.py`, functions]));
  const reply = await ask(shop, "lib", outline);
  expect(reply.results[0].content).toMatch(/ and 2 more$/);
  expect(reply.notes[0]).toMatch(/^The next files: .* and 5 more\.$/);
  expect(new Set((await allPages(ask, shop, "lib", outline)).results.map(({ file }) => file)).size).toBe(115);
});

it("gives the signatures of a file or a type, and no body", async () => {
  const { ask } = await startService();
  const shop = project(SHOP);
  const cart = "1: class Cart\n2:   add(item: string): void";
  expect(contentsOf(await ask(shop, "outline of src/cart.ts"))).toEqual([cart, "7: const LIMIT = 3"]);
  expect(contentsOf(await ask(shop, "Cart", outline))).toEqual([cart]);
  expect(contentsOf(await ask(shop, "app.py", outline))).toEqual([
    '2: @app.get("/tea") def list_tea(kind: str) -> list',
  ]);
  expect(contentsOf(await ask(shop, "routes.ts", outline))).toEqual(["2: route POST /carts"]);
  expect(contentsOf(await ask(shop, "README.md", outline))).toEqual(["1: # Shop"]);
});

it("names what an index passes on", async () => {
  const { ask } = await startService();
  const shop = project({ ...SHOP, "src/all.ts": 'export { Cart } from "./cart";\nexport * from "./cli";\n' });
  expect((await ask(shop, "src/all.ts", outline)).notes).toEqual(["src/all.ts passes on Cart, all of ./cli."]);
});

it("pages through every signature of a very long file", async () => {
  const { ask } = await startService();
  const signatures = Array.from({ length: 900 }, (_, at) => `def step_number_${at}(first, second)`);
  const shop = project({ "a.py": signatures.map((signature) => `${signature}: pass\n`).join("") });
  const reply = await allPages(ask, shop, "a.py", outline);
  expect(contentsOf(reply).join("\n")).toBe(signatures.map((signature, at) => `${at + 1}: ${signature}`).join("\n"));
});

it("is not complete for a file with syntax errors", async () => {
  const { ask } = await startService();
  const reply = await ask(project({ "a.ts": "function a() {}\nfunction (((\n" }), "a.ts", outline);
  expect(reply.complete).toBe(false);
  expect(reply.notes[0]).toContain("Syntax errors may hide definitions in a.ts");
});

it("names the cause where the subject is unknown, ambiguous or kept out, and searches for a topic", async () => {
  const { ask } = await startService();
  const shop = project({ ...SHOP, ".env": "KEY=1\n", "a/x.py": "", "b/x.py": "" });
  await expect(ask(shop, "lib/web", outline)).rejects.toThrow("Did you mean src/web?");
  await expect(ask(shop, "x.py", outline)).rejects.toThrow("could be a/x.py, b/x.py");
  await expect(ask(shop, ".env", outline)).rejects.toThrow("not indexed (secret)");
  expect((await ask(shop, "overview of payments")).intent).toBe("search");
});
