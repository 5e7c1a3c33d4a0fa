import { describe, expect, test } from "vitest";
import { openGraph } from "../../src/graph/graph.ts";
import { memoryReader } from "../graph/memory-reader.ts";

/** For each extension: what a file begins with, a function that calls `target`, and what the file ends with. */
const SHAPES = {
  ts: ["", "function NAME() {\n  target();\n}", ""],
  js: ["", "function NAME() {\n  target();\n}", ""],
  py: ["", "def NAME():\n    target()\n", ""],
  go: ["package a", "func NAME() {\n  target()\n}", ""],
  java: ["class A {", "void NAME() {\n  target();\n}", "}"],
  cs: ["class A {", "void NAME() {\n  target();\n}", "}"],
  rs: ["", "fn NAME() {\n  target();\n}", ""],
  cpp: ["", "void NAME() {\n  target();\n}", ""],
  rb: ["", "def NAME\n  target()\nend", ""],
  php: ["<?php", "function NAME() {\n  target();\n}", ""],
};

describe.each(Object.entries(SHAPES))("a .%s file", (extension, [head, shape, tail]) => {
  const define = (name) => shape.replace("NAME", name);
  async function read(...middle) {
    const text = [head, define("target"), ...middle, define("after"), tail].join("\n");
    const { reader, files } = await memoryReader({ [`a.${extension}`]: text });
    const [facts] = files.values();
    const { edges } = await openGraph(reader).callers("target");
    const calls = text.split("\n").flatMap((line, at) => (/^ +target/.test(line) ? at + 1 : []));
    return { facts, names: facts.symbols.map(({ name }) => name), calls, found: edges.map(({ line }) => line) };
  }

  test("gives both sides of a conflict, and not their ancestor", async () => {
    const conflict = ["<<<<<<< HEAD", define("ours"), "||||||| base", define("old"), "=======", define("theirs")];
    const { facts, names } = await read(...conflict, ">>>>>>> other");
    expect(names).toEqual(expect.arrayContaining(["target", "ours", "theirs", "after"]));
    expect(names).not.toContain("old");
    expect(facts.damaged).toBeUndefined();
  });

  test("gives the first side of a conflict whose sides do not fit together, and says what it left out", async () => {
    const [opening, call] = define("theirs").split("\n");
    const conflict = ["<<<<<<< HEAD", define("ours"), "=======", `${opening} ((`, call, ">>>>>>> other"];
    const { facts, names, calls } = await read(...conflict);
    expect(names).toEqual(expect.arrayContaining(["target", "ours", "after"]));
    expect(facts.damaged).toEqual([[calls[2] - 1, calls[2]]]);
  });

  test("with a half-written function says so, and keeps the calls around it", async () => {
    const [opening] = define("half").split("\n");
    const { facts, calls, found } = await read(opening, "    other(1, (");
    expect(facts.damaged).toBeDefined();
    expect(found).toEqual(expect.arrayContaining(calls.slice(1)));
  });
});

test("a call that the grammar skipped is matched by name, and a comment is not", async () => {
  const { reader } = await memoryReader({
    "a.py": "def total(): pass",
    "b.py": "from a import total\n<<<<<<< HEAD\nx = f(\n=======\nx = f(total(),\n>>>>>>> other\n  2) # total()\n",
  });
  expect((await openGraph(reader).callers("total")).edges).toMatchObject([{ path: "b.py", line: 5, resolved: false }]);
});
