import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "a stage calls those that it starts from and copies from",
    {
      files: {
        "Dockerfile.dev": `
# Installs packages.
FROM --platform=$P node:20 AS base
RUN echo from nowhere
from base as build # =>> base
FROM nginx
COPY --from=build /a /b # =>> build`,
      },
      symbols: ["stage base", "stage build"],
      definitions: { base: { doc: "Installs packages.", end: 4 } },
    },
  ],
])("%s", (_title, example) => check(example));
