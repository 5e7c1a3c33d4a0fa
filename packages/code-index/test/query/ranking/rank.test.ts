import { expect, it } from "vitest";
import { project } from "../../support/project.ts";
import { startService } from "../../support/service.ts";

const CHECK = "export function validateEmailAddress(text: string) {\n  return text.includes('@');\n}\n";
const OTHER = { "cart.ts": "export function total() {\n  return 1;\n}\n" };

it.each([
  ["the words of an identifier", "find code that validates email addresses", { "a.ts": CHECK }, "a.ts"],
  [
    "the product over its tests",
    "validate email",
    { "a.test.ts": CHECK, "examples/a.ts": CHECK, "z.ts": CHECK },
    "z.ts",
  ],
  ["tests when they are asked for", "tests of email validation", { "a.ts": CHECK, "tests/z.ts": CHECK }, "tests/z.ts"],
  ["a file that is named after the topic", "email checks", { "a.ts": CHECK, "email.ts": CHECK }, "email.ts"],
  [
    "a definition over its uses",
    "how validateEmailAddress works",
    { "a.ts": "validateEmailAddress(a);\nvalidateEmailAddress(b);\n", "z.ts": CHECK },
    "z.ts",
  ],
  ["the usual short form of a word", "database configuration", { "z.ts": "export const dbConfig = {};\n" }, "z.ts"],
  [
    "a definition in a language with no grammar",
    "OrderBook",
    { "a.kt": "val a: OrderBook = OrderBook()\n", "z.kt": "open class OrderBook {}\n" },
    "z.kt",
  ],
  ["code over its declarations", "validate email", { "a.d.ts": CHECK, "z.ts": CHECK }, "z.ts"],
  [
    "the very text of a message over its words",
    "order was not paid, sorry",
    { "a.ts": "say('sorry: order was not paid');\n", "z.ts": "say('order was not paid, sorry');\n" },
    "z.ts",
  ],
  [
    "a function over imports with the same words",
    "coupon and voucher",
    { "a.ts": "import { coupon, voucher } from 'x';\n", "z.ts": "function f() {\n  coupon(voucher);\n}\n" },
    "z.ts",
  ],
  ["the version that is asked for", "validate email in v1", { "v1/a.ts": CHECK, "v2/a.ts": CHECK }, "v1/a.ts"],
  ["text without spaces", "注文", { "z.md": "# 注文を確認する\n" }, "z.md"],
])("puts first %s", async (_, query, files, first) => {
  const { ask } = await startService();
  expect((await ask(project({ ...OTHER, ...files }, { git: false }), query)).files[0]).toBe(first);
});

it("gives a result its related symbols, and nothing for words that no file has", async () => {
  const caller =
    "import { validateEmailAddress } from './a';\nexport function signUp() {\n  validateEmailAddress('');\n}\n";
  const shop = project({ "a.ts": CHECK, "b.ts": caller }, { git: false });
  const { ask } = await startService();
  expect((await ask(shop, "email validation")).results[0]).toMatchObject({
    symbol: "validateEmailAddress",
    related: ["called by signUp (b.ts:2)"],
  });
  expect(await ask(shop, "zebra crossing")).toMatchObject({ total: 0, results: [] });
});
