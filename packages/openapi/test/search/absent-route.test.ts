import { expect, test } from "vitest";
import { projectWith, SHOP } from "../support/project.ts";

const shop = () => projectWith({}, { root: SHOP, discover: SHOP });

test.each(["PUT /api/baskets/cancel", "https://api.shop.example/v1/orders/7/teleport"])(
  "%s, which no endpoint serves, says so and lists nothing",
  async (query) => {
    expect(await shop().search(query)).toEqual({ data: [], total: 0, notes: [`No known endpoint serves ${query}.`] });
  },
);

test("a wrong method or a part of a path lists only the endpoints with such a path, and says so", async () => {
  const { search } = shop();
  const { data, notes } = await search("DELETE /orders/7/cancel");
  expect(data.map(({ name }) => name)).toEqual(["cancelOrder"]);
  expect(notes[0]).toMatch(/^No known endpoint serves DELETE .* takes only POST.*only have a similar path/);
  expect(await search("POST /cancel")).toMatchObject({ data: [{ name: "cancelOrder" }], notes: [expect.any(String)] });
});

test("the documentation of a request that no endpoint serves offers no unrelated one", async () => {
  await expect(shop().endpoint("PUT /api/baskets/cancel")).rejects.toThrow(
    /^No known endpoint serves PUT \/api\/baskets\/cancel\. Use search/,
  );
});

test("a request that an endpoint serves has no note", async () => {
  const { data, notes } = await shop().search("POST https://api.shop.example/v1/orders/7/cancel");
  expect([data[0].name, notes]).toEqual(["cancelOrder", undefined]);
});
