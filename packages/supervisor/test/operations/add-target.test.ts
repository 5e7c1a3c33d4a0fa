import { expect, test } from "vitest";
import { parseTarget } from "../../src/operations/add-target.ts";

test.each([
  ["git@git.example:acme/shop.git", "shop"],
  ["https://git.example/acme/shop/", "shop"],
  ["https://api.example/v1/openapi.json", "api.example"],
  ["https://api.example/billing.yaml?key=a/b", "billing"],
  ["https://me:pass@api.example/v1/catalog?token=secret", "catalog"],
])("%s is called %s", (typed, name) => {
  expect(parseTarget(typed).name).toBe(name);
});
