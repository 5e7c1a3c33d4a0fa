import fc from "fast-check";
import { expect, test } from "vitest";
import { guessesFor } from "../../src/search/spelling.ts";
import { TextIndex } from "../../src/search/text-index.ts";
import { WEIGHTS } from "../../src/search/weights.ts";
import { projectOf, projectWith, SHOP, spec } from "../support/project.ts";

const shop = (settings) => projectWith({}, { root: SHOP, discover: SHOP, ...settings });

test.each([
  ["createOrder", "createOrder"],
  ["create_order", "createOrder"],
  ["useGetCustomer", "getCustomer"],
  ["useCancelOrderMutation", "cancelOrder"],
  ["POST /orders", "createOrder"],
  ["get /orders", "listOrders"],
  ["DELETE products", "deleteProduct"],
  ["/orders/:id", "getOrder"],
  ["/orders/ord_7/cancel", "cancelOrder"],
  ["https://api.shop.example/v1/customers/7?expand=1", "getCustomer"],
  ["shipTo", "NewOrder"],
  ["Idempotency-Key", "createOrder"],
  ["cancelling orders", "cancelOrder"],
  ["cancle an ordr", "cancelOrder"],
  ["delte prodcut", "deleteProduct"],
  ["how do I get rid of a product", "deleteProduct"],
  ["show me all the orders", "listOrders"],
  ["sign up a new client", "createCustomer"],
  ["Order", "Order"],
  ["order status", "OrderStatus"],
])("%s finds %s first", async (query, name) => {
  expect((await shop().names(query))[0]).toBe(name);
});

test("each step of a task is among the first results", async () => {
  const found = await shop().names("register a customer, then place an order and cancel it", { type: "rest" });
  expect(found.slice(0, 4)).toEqual(expect.arrayContaining(["createCustomer", "createOrder", "cancelOrder"]));
});

test("a fixed segment beats a parameter, initials are spelt out, and other scripts are searched", async () => {
  const get = (operationId, summary) => ({ get: { operationId, summary } });
  const { names } = projectOf(
    spec({
      "/users/{id}": get("user", "ユーザー情報を取得"),
      "/users/me": get("me"),
      "/users/{id}/files/{path}": get("file"),
      "/users/{id}/files": get("files"),
      "/a": get("a", "List merge requests"),
      "/b": get("b", "Approve a merge request"),
      "/c": get("c", "Close a merge request"),
      "/d": get("d", "Approve a deployment"),
    }),
  );
  expect((await names("/users/me")).slice(0, 2)).toEqual(["me", "user"]);
  expect((await names("/users/7/files/docs/files/a.md"))[0]).toBe("file");
  expect((await names("approve MR"))[0]).toBe("b");
  expect(await names("情報")).toEqual(["user"]);
});

test("a word finds the compound that holds it, and a rare generic verb does not outweigh the noun", async () => {
  const get = (operationId, summary) => ({ get: { operationId, summary } });
  const { names } = projectOf(
    spec({
      "/projects": get("all", "Get projects"),
      "/projects/{id}/worklog": get("time", "Get worklog"),
      "/projects/{id}/allow": get("allow", "Get the allow list"),
      "/work": get("work", "Get work"),
      "/log": get("log", "Get log"),
    }),
  );
  expect((await names("list projects"))[0]).toBe("all");
  expect((await names("work log"))[0]).toBe("time");
  expect(await names("the log")).toEqual(["log", "time"]);
});

test.each([
  ["words run together are cut apart", "get giftcards", "listGiftCards"],
  ["a misspelt verb still says what to do", "craete posts", "createPost"],
  ["a plural is a thing, not a verb", "posts", "listPosts"],
  ["a quoted value is not searched for", 'add a post "gift cards"', "createPost"],
  ["a verb late in an operation's name says what it does", "remove a tag", "tagsDelete"],
  ["so does the verb of a path that has no name", "remove a note", "postNotesDelete"],
  ["a deprecated operation follows its successor", "list drafts", "drafts2"],
  ["a webhook follows the operation", "invoices", "toInvoice"],
])("%s", async (_, query, name) => {
  const paths = {
    "/gift-cards": { get: { operationId: "listGiftCards" }, post: { operationId: "createGiftCard" } },
    "/posts": { get: { operationId: "listPosts" }, post: { operationId: "createPost" } },
    "/tags": { post: { operationId: "tags" } },
    "/tags/rpc": { post: { operationId: "tagsDelete" } },
    "/notes": { post: {} },
    "/notes/delete": { post: {} },
    "/v1/drafts": { get: { operationId: "drafts1", deprecated: true } },
    "/v2/drafts": { get: { operationId: "drafts2" } },
    "/invoice": { post: { operationId: "toInvoice", summary: "Invoice" } },
  };
  const webhooks = { invoice: { post: { operationId: "onInvoice", summary: "Invoice" } } };
  const { names } = projectOf(spec(paths, {}, { openapi: "3.1.0", webhooks }));
  expect((await names(query))[0]).toBe(name);
});

test("type, source and method narrow the results, and words that match nothing find nothing", async () => {
  const { search, names } = shop({ specs: { copy: { url: "openapi.yaml" }, other: { url: "openapi.yaml" } } });
  const { data } = await search("order", { type: "schema", source: "copy" });
  expect(new Set(data.map(({ type, source }) => `${type} ${source}`))).toEqual(new Set(["schema copy"]));
  expect(await names("DELETE", { source: "copy" })).toEqual(["deleteProduct"]);
  expect(await search("xylophone")).toEqual({ data: [], total: 0 });
  await expect(search("order", { source: "nope" })).rejects.toThrow("The sources are: copy, other.");
});

test.each([
  ["1,000 characters", (count) => `${"-".repeat(count - 8)} product`, 1000, 1007],
  ["48 words", (count) => `${"the ".repeat(count - 1)}product`, 48, 49],
  ["eight guesses at a spelling", (count) => `${"zzzz ".repeat(count - 1)}prodcut`, 8, 9],
])("a query is read up to %s", async (_, queryOf, within, beyond) => {
  const { names } = shop();
  expect(await names(queryOf(within))).toContain("deleteProduct");
  expect(await names(queryOf(beyond))).toEqual([]);
});

test("pages cover every match once", async () => {
  const paths = Object.fromEntries(
    Array.from({ length: 230 }, (_, n) => [`/things/${"x/".repeat(n % 7)}n${n}`, { get: {} }]),
  );
  const { project } = projectOf(spec(paths));
  const pages = await Promise.all([0, 1, 2, 3, 4].map((page) => project.search({ query: "things" }, page, 50)));
  expect(pages.map(({ total }) => total)).toEqual(Array(5).fill(230));
  expect(new Set(pages.flatMap(({ data }) => data.map(({ id }) => id))).size).toBe(230);
});

test("any text is a query, and gives hits without repeats", async () => {
  const { search } = shop();
  const pieces = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("GET", "/", "order", "%", "{", "(", "'", "use", "and", "__proto__", "http://"),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(pieces), fc.constantFrom("", " "), async (parts, glue) => {
      const { data, total } = await search(parts.join(glue));
      expect(new Set(data.map(({ id }) => id)).size).toBe(Math.min(total, 15));
    }),
    { numRuns: 300 },
  );
});

test("a word with one slip of any kind is taken for the word, and one with three is not", () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[bcfhk]{6,9}$/), fc.nat(), (word, place) => {
      const index = new TextIndex(1, (_, add) => add(word, WEIGHTS.schema.name));
      const at = 1 + (place % (word.length - 2));
      const [head, tail] = [word.slice(0, at), word.slice(at)];
      for (const slip of [
        `${head}z${tail}`,
        head + tail.slice(1),
        `${head}z${tail.slice(1)}`,
        head + tail[1] + tail[0] + tail.slice(2),
      ]) {
        if (!word.startsWith(slip)) expect(guessesFor(slip, index)).toMatchObject([{ trust: WEIGHTS.trust.oneSlip }]);
      }
      expect(guessesFor(`${word.slice(0, -3)}zzz`, index)).toEqual([]);
    }),
  );
});
