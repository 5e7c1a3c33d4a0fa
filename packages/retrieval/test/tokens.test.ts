import { createHash } from "node:crypto";
import fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { cutToTokens, estimateTokens } from "../src/tokens.ts";

test.each([
  ["prose", "Returns the orders of a customer, newest first. Cancelled orders are left out unless you ask for them.\n"],
  [
    "code",
    "export function total(items: Item[]): number {\n  return items.reduce((sum, { price }) => sum + price, 0);\n}\n",
  ],
  ["JSON", JSON.stringify({ results: [{ id: 1204, method: "GET", path: "/orders/{order_id}", tags: ["shop"] }] })],
  ["a key", createHash("sha512").update("key").digest("base64")],
  ["Chinese", "返回客户的订单列表，按创建时间排序。已取消的订单不会显示。"],
  ["Russian", "Возвращает заказы клиента, начиная с самого нового."],
])("the estimate for %s is near the real count", (_, text) => {
  const ratio = estimateTokens(text) / countTokens(text);
  expect(ratio).toBeGreaterThan(0.95);
  expect(ratio).toBeLessThan(1.6);
});

test("a cut is a whole-character start of the text within the budget", () => {
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom(..."aB1 \n.{é用🙂"), size: "medium" }),
      fc.nat(40),
      (text, budget) => {
        const cut = cutToTokens(text, budget);
        expect(text.startsWith(cut) && cut.isWellFormed()).toBe(true);
        expect(estimateTokens(cut)).toBeLessThanOrEqual(budget);
        expect(cut === text).toBe(estimateTokens(text) <= budget);
      },
    ),
    { numRuns: 1000 },
  );
});

test("a cut ends at a line's end", () => {
  expect(cutToTokens("one two three\n".repeat(10), 13)).toBe("one two three\n".repeat(3).trim());
});
