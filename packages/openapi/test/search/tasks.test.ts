import { expect, test } from "vitest";
import { stepsOf } from "../../src/search/tasks.ts";
import { json, object, projectOf, projectWith, ref, spec, text } from "../support/project.ts";

const get = (operationId, rest = {}) => ({ get: { operationId, ...rest } });
const byText = (operationId) => get(operationId, { parameters: [{ name: "q", in: "query" }] });
const rest = { type: "rest" };

test("a task is split before each verb, into five steps at most", () => {
  const isVerb = (word) => word === "add";
  expect(stepsOf("add salt and pepper, then add oil", isVerb)).toEqual(["add salt and pepper", "add oil"]);
  expect(stepsOf("add salt and pepper", isVerb)).toEqual([]);
  expect(stepsOf(Array(7).fill("add salt").join(" and "), isVerb)).toHaveLength(5);
});

test.each(["the loans of Ada Quill", "the loans of 'ada'", "the loans of card-7", "loans of one named ada"])(
  "%s brings the search for the thing that is named",
  async (query) => {
    const { names } = projectOf(
      spec({
        "/search/books": byText("books"),
        "/search/readers/{text}": get("readers", { parameters: [{ name: "text", in: "path" }] }),
        "/search/readers/card/{id}": byText("byId"),
        "/branches/{branch}/readers": byText("inBranch"),
        "/readers/{readerId}/loans": get("loans"),
      }),
    );
    expect((await names(query, rest)).slice(0, 2)).toEqual(["loans", "readers"]);
    expect(await names("the loans of a reader", rest)).not.toContain("books");
  },
);

test("a name that no word explains gets three searches, the widest first, from the source that was asked for", async () => {
  const kinds = ["/a1", "/b1", "/c1", "/d1", ""];
  const api = spec(Object.fromEntries(kinds.map((kind) => [`/search${kind}`, byText(`find${kind.slice(1)}`)])));
  const { search } = projectWith(
    { "api.json": api },
    { specs: { one: { url: "api.json" }, two: { url: "api.json" } } },
  );
  const { data, total } = await search("who is Ada Quill", { source: "two" });
  expect(data.map(({ source, path }) => `${source} ${path}`)).toEqual([
    "two /search",
    "two /search/a1",
    "two /search/b1",
  ]);
  expect(total).toBe(3);
});

test("the six best matches bring producers, three for an id", async () => {
  const paths = {};
  const schemas = {};
  for (const kind of ["ant", "bee", "cat", "dog", "eel", "fox", "gnu"]) {
    schemas[kind] = object({ id: text });
    paths[`/${kind}/{id}/weight`] = get(`${kind}Weight`);
    for (const place of ["north", "south", "east", "west"]) {
      paths[`/${place}/${kind}`] = get(place + kind, { responses: { 200: json(ref(kind)) } });
    }
  }
  const { search } = projectOf(spec(paths, schemas));
  expect((await search("what is the weight of it", rest)).total).toBe(7 + 6 * 3);
});

test("pages of a task's results cover every match once", async () => {
  const paths = Array.from({ length: 230 }, (_, n) => [`/things/${"x/".repeat(n % 7)}n${n}`, { get: {} }]);
  const { project } = projectOf(spec(Object.fromEntries(paths)));
  const query = "list the things and then show the things";
  const pages = await Promise.all([0, 1, 2, 3, 4].map((page) => project.search({ query }, page, 50)));
  expect(new Set(pages.flatMap(({ data }) => data.map(({ id }) => id))).size).toBe(230);
});
