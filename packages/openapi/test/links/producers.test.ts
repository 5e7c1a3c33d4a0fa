import { expect, test } from "vitest";
import { json, object, projectOf, projectWith, ref, SHOP, spec, text } from "../support/project.ts";

test("a path's id comes from its collection, and a body's from the operations that return the thing", async () => {
  const { endpoint, project } = projectWith({}, { root: SHOP, discover: SHOP });
  expect(await endpoint("getOrder")).toContain("`orderId` comes from `POST /orders`");
  expect((await project.document("getOrder", "rest")).relatedEndpoints.map(({ name }) => name)).toEqual([
    "createOrder",
    "listOrders",
  ]);
  const page = await endpoint("createOrder");
  expect(page).toContain("`customerId` comes from `POST /customers` (createCustomer).");
  expect(page).toMatch(/`productId` comes from .*`GET \/products`/);
});

test("the spec's own links count, as does an id in an envelope or one that a job returns", async () => {
  const links = { next: { operationId: "redeem", parameters: { code: "$response.body#/value" } } };
  const { endpoint } = projectOf(
    spec(
      {
        "/lottery": { post: { responses: { 200: { ...json(text), links } } } },
        "/exports": { post: { responses: { 202: json(object({ jobId: text })) } } },
        "/staff": { get: { responses: { 200: json(object({ data: { type: "array", items: ref("UserCompact") } })) } } },
        "/redeem": {
          post: {
            operationId: "redeem",
            parameters: ["code", "job_id", "userId", "traceId"].map((name) => ({ name, in: "query" })),
          },
        },
      },
      { UserCompact: object({ gid: text }) },
    ),
  );
  const page = await endpoint("redeem");
  expect(page).toContain("`code` comes from `POST /lottery`");
  expect(page).toContain("`job_id` comes from `POST /exports`");
  expect(page).toContain("`userId` comes from `GET /staff`");
  expect(page).not.toContain("`traceId` comes");
});

test("a task's results hold the endpoint that gives its id, though no word matches it", async () => {
  const { names } = projectOf(
    spec(
      {
        "/whoami": { get: { operationId: "whoami", responses: { 200: json(ref("Member")) } } },
        "/members/{memberId}/loans": { post: { operationId: "borrow", summary: "Borrow a book" } },
        "/hours": { get: { operationId: "hours" } },
      },
      { Member: object({ id: text }) },
    ),
  );
  expect(await names("borrow a book for two weeks", { type: "rest" })).toEqual(["borrow", "whoami"]);
});
