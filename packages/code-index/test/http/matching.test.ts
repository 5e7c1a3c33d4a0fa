import fc from "fast-check";
import { expect, it } from "vitest";
import { bestFits, fitOf, keyOfPath } from "../../src/http/matching.ts";
import { fromBraces, fromColons } from "../../src/http/paths.ts";

it.each([
  ["/users/7", "/users/{id}", 0],
  ["{?base}/users/{?id}?full=1", "/users/{id}/", 0],
  ["http://localhost:3000/Users{?query}", "/users", 0],
  ["/files/a/b.txt", "/files/{path*}", 0],
  ["/reports/7.json", "/reports/{id}.json", 0],
  ["/users/7", "/api/v1/users/{id}", 2],
  ["/api/users/7", "/users/{id}", 1],
  ["/users/{?id}", "/users/me", undefined],
  ["/comments", "/articles/{slug}/comments", undefined],
  ["/users/me", "/me", undefined],
  ["{?url}", "/{page}", undefined],
])("fits %s to %s, skipping %s segments", (url, path, skipped) => {
  expect(fitOf(url, path)?.skipped).toBe(skipped);
});

const segment = fc.oneof(fc.constantFrom("users", "me", "v1"), fc.constant(":id"));
const path = fc.array(segment, { maxLength: 4 }).map((segments) => `/x/${segments.join("/")}`);

it("takes a route's own URL to that route, whatever else is served", () => {
  const check = (own, others) => {
    const routes = [own, ...others].map((one) => ({ method: "GET", path: fromColons(one) }));
    const found = bestFits("GET", own.replaceAll(":id", "7"), routes);
    expect(found.map(({ endpoint }) => keyOfPath(endpoint.path))).toContain(keyOfPath(own));
  };
  fc.assert(fc.property(path, fc.array(path), check), { seed: 15, numRuns: 500 });
});

it("gives a path the same key in each framework's spelling", () => {
  const check = (one) => {
    expect(keyOfPath(fromBraces(one.replaceAll(":id", "{n:[0-9]{1,9}}")))).toBe(keyOfPath(fromColons(one)));
  };
  fc.assert(fc.property(path, check), { seed: 15, numRuns: 100 });
});
