import { expect } from "vitest";
import { openGraph } from "../../src/graph/graph.ts";
import { memoryReader } from "../graph/memory-reader.ts";

export interface Case {
  /**
   * Sources. A line's calls are marked in a comment: `=>> A.b` is resolved and `~>> A.b` matches only by name. Every
   * call of something that the files define must be marked, so a line without a mark asserts that it has none.
   */
  files: Record<string, string>;
  /** `kind qualifiedName`, all of them. */
  symbols?: string[];
  /** By name, what its first definition holds. */
  definitions?: Record<string, object>;
  subtypes?: Record<string, string[]>;
}

export async function check({ files, symbols, definitions = {}, subtypes = {} }: Case) {
  const { reader, files: facts } = await memoryReader(files);
  const graph = openGraph(reader);
  const all = [...facts.values()].flatMap((file) => file.symbols);
  for (const file of facts.values()) expect(file.unparsed).toBeUndefined();
  if (symbols) expect(all.map(({ kind, qualifiedName }) => `${kind} ${qualifiedName}`)).toEqual(symbols);

  const marked = Object.entries(files).flatMap(([path, text]) =>
    text
      .split("\n")
      .flatMap((line, at) => (line.match(/[=~]>> \S+/g) ?? []).map((mark) => `${path}:${at + 1} ${mark}`)),
  );
  const found = new Set();
  for (const name of new Set(all.map((symbol) => symbol.qualifiedName))) {
    for (const { path, line, resolved, to } of (await graph.callers(name)).edges) {
      if (to) found.add(`${path}:${line} ${resolved ? "=" : "~"}>> ${to.symbol.qualifiedName}`);
    }
  }
  expect([...found].sort()).toEqual(marked.sort());

  for (const [name, expected] of Object.entries(definitions)) {
    expect((await graph.definitions(name))[0]?.symbol).toMatchObject(expected);
  }
  for (const [name, expected] of Object.entries(subtypes)) {
    expect((await graph.subtypes(name)).edges.map(({ from }) => from?.symbol.qualifiedName)).toEqual(expected);
  }
}
