import { expect, test } from "vitest";
import { scopeOf, scopeTest } from "../../src/crawl/scope.ts";
import { keyOf } from "../../src/model/urls.ts";

const at = (path) => new URL(path, "https://a.example");

test.each([
  ["a leaf gives its folder", "/docs/a.html", "/docs/a.html", [], "/docs/b.html", "/blog/"],
  ["a leaf without an extension gives its folder", "/docs/a", "/docs/a", ["/docs/b"], "/docs/b", "/blog"],
  ["a page that links below itself is a folder", "/docs", "/docs", ["/docs/a"], "/docs/a", "/docs-old/a"],
  ["a top page with no links is a folder", "/docs", "/docs", ["/"], "/docs/a", "/blog/a"],
  ["a version number is no extension", "/v/3.11", "/v/3.11", ["/v/3.11/a"], "/v/3.11/a", "/v/3.12/a"],
  ["a leaf in a folder of its own gives its siblings", "/d/a/", "/d/a/", ["/d/b/", "/d/c/"], "/d/b/", "/e/"],
  ["a top folder with one page stays alone", "/d/", "/d/", ["/b/", "/c/"], "/d/x", "/b/"],
  ["a redirect down keeps the typed folder", "/docs/", "/docs/intro/a", [], "/docs/api/b", "/blog/"],
  ["a redirect aside adds the new folder", "/old", "/new/docs/", [], "/new/docs/a", "/new/blog"],
  [
    "a redirect to www keeps the whole site",
    "/",
    "https://www.a.example/en/",
    [],
    "https://www.a.example/fr/",
    "https://b.example/",
  ],
  [
    "a redirect to a shared host takes only its folder",
    "/",
    "https://b.example/a/",
    [],
    "https://b.example/a/x",
    "https://b.example/z/",
  ],
])("%s", (_, typed, final, links, inside, outside) => {
  const urls = links.map((path) => at(path).href);
  const holds = scopeTest(scopeOf(at(typed), at(final), { links: urls, menus: [urls] }));
  expect([holds(at(inside)), holds(at(outside))]).toEqual([true, false]);
});

test("basePath replaces the scope, and follows the site to its new host", () => {
  const holds = scopeTest(
    scopeOf(at("/d/x/a"), at("https://b.example/d/x/a"), { links: [], menus: [] }, "https://a.example/d"),
  );
  expect(["/d/y", "https://b.example/d", "/dx"].map((path) => holds(at(path)))).toEqual([true, true, false]);
});

test("the spellings of one page share a key, and different pages do not", () => {
  const keys = (...paths) => new Set(paths.map((path) => keyOf(at(path).href))).size;
  expect(keys("/~a/?x=1&y=2", "/%7ea/index.html?y=2&x=1&utm_source=z#part", "http://a.example/~a/?x=1&y=2#/")).toBe(1);
  expect(keys("/a/b", "/a_b", "/a%2Fb", "/A/b", "/a/b?x=1", "/a/b#/route")).toBe(6);
});
