import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "a script calls those that it runs",
    {
      files: {
        "package.json": `{
  "dependencies": { "lint": "1" },
  "scripts": {
    "lint": "biome check",
    "test:unit": "vitest",
    "ci": "npm run lint && yarn test:unit", // =>> lint =>> test:unit
    "all": "run-p lint ci" // =>> lint =>> ci
  }
}`,
        "other/package.json": `{ "scripts": { "go": "npm run lint" }`,
      },
      symbols: ["script lint", "script test:unit", "script ci", "script all", "script go"],
    },
  ],
])("%s", (_title, example) => check(example));
