import fc from "fast-check";
import { expect, test } from "vitest";
import { readingOrder } from "../../src/store/order.ts";

const leads = (given = {}) => ({ menus: [], links: [], next: undefined, ...given });

test("a menu that opens a section on that section's page puts its pages there", () => {
  const pages = [
    leads({ menus: [[0, 3, 1]], links: [1, 3] }),
    leads(),
    leads(),
    leads({ menus: [[0, 3, 4, 2, 1]] }),
    leads(),
  ];
  expect(readingOrder(pages, true)).toEqual([0, 3, 4, 2, 1]);
});

test("a scrape that began in the middle starts where the menu does", () => {
  expect(readingOrder([leads({ menus: [[2, 0, 1]] }), leads(), leads()], false)).toEqual([2, 0, 1]);
});

test("next links outrank the order of mention", () => {
  const pages = [leads({ links: [1, 2, 3], next: 3 }), leads({ next: 0 }), leads({ next: 1 }), leads({ next: 2 })];
  expect(readingOrder(pages, true)).toEqual([0, 3, 2, 1]);
});

test("every page comes exactly once, however the pages link", () => {
  const some = fc.uniqueArray(fc.nat(7));
  const page = fc.record({
    menus: fc.array(some, { maxLength: 2 }),
    links: some,
    next: fc.option(fc.nat(7), { nil: undefined }),
  });
  fc.assert(
    fc.property(fc.array(page, { minLength: 8, maxLength: 8 }), fc.boolean(), (pages, startsAtTop) => {
      expect(readingOrder(pages, startsAtTop).sort()).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
    }),
  );
});
