import fc from "fast-check";
import { expect, test } from "vitest";
import { copyByCursor } from "../../../src/languages/syntax/copy-by-cursor.ts";
import sources from "../../../src/languages/syntax/grammar-sources.json";
import { loadGrammar } from "../../../src/languages/syntax/parser.ts";
import { soup } from "../soup.ts";

const outline = (node) => [node.type, node.field, node.start, node.end, node.children.map(outline)];
const whole = ({ root, comments }) => [root, ...comments].map(outline);

test.each(sources.flatMap(({ grammars }) => grammars))(
  "reading memory gives the tree that a cursor gives, for %s",
  async (name) => {
    const grammar = await loadGrammar(name);
    expect(grammar.readsMemory).toBe(true);
    const property = fc.property(soup, (text) => {
      expect(whole(grammar.parse(text))).toEqual(whole(grammar.parse(text, { copy: copyByCursor })));
    });
    fc.assert(property, { seed: 2, numRuns: Number(process.env.RUNS ?? 40) });
  },
);
