import { expect, it } from "vitest";
import { fromRegex, MAX_VARIANTS } from "../../src/http/regex-paths.ts";

it.each([
  ["^users/(?P<id>[^/)]+)/?$", ["users/{id}"]],
  ["^files/(?P<name>.+)\\.json$", ["files/{name*}.json"]],
  ["^blog/(?:page-(?P<n>\\d+)/)?$", ["blog/", "blog/page-{n}/"]],
  ["^(?:users|people)/(\\d+)", ["users/{arg}", "people/{arg}"]],
  ["^(?!api).*$", ["{rest*}"]],
  ["^v\\d+/a", ["v{?pattern}/a"]],
])("reads %s", (pattern, paths) => {
  expect(fromRegex(pattern)).toEqual(paths);
});

it("gives no more paths for many optional parts than its cap", () => {
  expect(fromRegex("a?b?c?d?e?f?")).toHaveLength(MAX_VARIANTS);
});
