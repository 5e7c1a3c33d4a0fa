import { expect, it } from "vitest";
import { project } from "../../../support/project.ts";
import { startService } from "../../../support/service.ts";

const TOTAL = { "total.js": "export function total() {}\n" };
const IMPORT = 'import { total } from "./total.js";\n';

it("names a caller that has no name by its route or its test's title", async () => {
  const { ask } = await startService();
  const shop = project({
    ...TOTAL,
    "app.js": `${IMPORT}router.post(\n  "/carts/:id",\n  auth,\n  guard(async () => {\n    total();\n    total();\n  }),\n);\nbus.on("paid", () => total());\n`,
    "app.test.js": `${IMPORT}describe("a cart", () => {\n  it("adds 1.5 and 2.5", () => total());\n  it.each([1])("takes %i", () => total());\n});\n`,
  });
  const { results, text } = await ask(shop, "total", { intent: "callers" });
  expect(results.map(({ kind, symbol }) => `${kind} ${symbol}`)).toEqual([
    "route POST /carts/:id",
    "handler on paid",
    "test adds 1.5 and 2.5",
    "test takes %i",
  ]);
  expect(text).toContain("test adds 1.5 and 2.5");
});

it.each([
  [
    "a_test.go",
    'package a\nfunc total() {}\nfunc TestAll(t *T) {\n  t.Run("is empty", func(t *T) { total() })\n}\n',
    'test "is empty"',
  ],
  [
    "A.cs",
    'class A {\n  void total() {}\n  void Map(App app) {\n    app.MapPut("/carts", () => total());\n  }\n}\n',
    'route "PUT /carts"',
  ],
  ["a_spec.rb", 'def total; end\nit "is empty" do\n  total\nend\n', "test is empty"],
])("does so in %s too", async (file, code, expected) => {
  const { ask } = await startService();
  expect((await ask(project({ [file]: code }), "total", { intent: "callers" })).text).toContain(expected);
});

it("says where a function that has callers is also handed on", async () => {
  const { ask } = await startService();
  const shop = project({ ...TOTAL, "a.js": `${IMPORT}total();\nsetTimeout(total, 5);\n` });
  const reply = await ask(shop, "total", { intent: "callers" });
  expect(reply.total).toBe(1);
  expect(reply.notes).toEqual(["total is also used as a value, and may be called through that, in 1 line (a.js:3)."]);
});
