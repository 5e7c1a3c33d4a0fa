import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "a target calls what it needs and what it makes",
    {
      files: {
        Makefile: `
include rules.mk
CC := gcc
.PHONY: build test
# Compiles it.
build: docs.html $(OBJECTS:.c=.o) # =>> docs.html
	$(CC) -o a b:c

	$(MAKE) lint # =>> lint
	$(MAKE) -C other test
test check: build # =>> build
test: CC = clang
%.o: %.c
docs.html:`,
        "rules.mk": `lint: ## Finds faults.`,
      },
      symbols: ["variable CC", "target build", "target test", "target check", "target docs.html", "target lint"],
      definitions: { build: { doc: "Compiles it.", start: 5, end: 10 }, lint: { doc: "Finds faults." } },
    },
  ],
])("%s", (_title, example) => check(example));
