import { expect, it } from "vitest";
import { interpret } from "../../../src/query/intents/interpret.ts";
import { settlePlaces } from "../../../src/query/intents/places.ts";

const PATHS = ["backend/crud.py", "backend/test/a.py", "test/b.py", "web/app.ts"];
const settle = (query) => settlePlaces(interpret({ query }), PATHS);

it.each([
  ["grep -rn x --include=*.py", ["backend/crud.py", "backend/test/a.py", "test/b.py"]],
  ["grep -rn x backend web --exclude=a.*", ["backend/crud.py", "web/app.ts"]],
  ["grep -rn x . --exclude-dir=test", ["backend/crud.py", "web/app.ts"]],
  ["rg -t ts x", ["web/app.ts"]],
  ["rg x", PATHS],
])("selects the files that %s would read", (query, expected) => {
  expect(PATHS.filter(settle(query).selected.has)).toEqual(expected);
});

it("takes a plain word for a folder, then for a file, and says so if it is neither", () => {
  expect(settle("uses of save in the backend")).toMatchObject({ intent: { within: "backend" }, notes: [] });
  expect(settle("definition of save in crud")).toMatchObject({ intent: { within: "crud.*" }, notes: [] });
  expect(settle("uses of save in the frontend")).toMatchObject({
    intent: { within: undefined },
    notes: [expect.stringContaining("No folder or file is named frontend")],
  });
});
