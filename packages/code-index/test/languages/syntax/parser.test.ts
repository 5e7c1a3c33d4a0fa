import fc from "fast-check";
import { expect, test } from "vitest";
import { LANGUAGES } from "../../../src/languages/registry.ts";
import { copyByCursor } from "../../../src/languages/syntax/copy-by-cursor.ts";
import { loadGrammar } from "../../../src/languages/syntax/parser.ts";
import { soup } from "../soup.ts";

const outline = (node) => [node.type, node.field, node.start, node.end, node.children.map(outline)];
const whole = ({ root, comments }) => [root, ...comments].map(outline);

test.each(LANGUAGES.flatMap(({ grammar }) => grammar ?? []))(
  "reading memory gives the tree that a cursor gives, for %s",
  async (name) => {
    const grammar = await loadGrammar(name);
    expect(grammar.readsMemory).toBe(true);
    const property = fc.property(soup, (text) => {
      expect(whole(grammar.parse(text, 60_000))).toEqual(whole(grammar.parse(text, 60_000, copyByCursor)));
    });
    fc.assert(property, { seed: 2, numRuns: Number(process.env.RUNS ?? 40) });
  },
);
