import { expect, test } from "vitest";
import { referencesOf } from "../../../src/languages/facts.ts";
import { parseFile } from "../../../src/languages/parse.ts";
import { check } from "../check.ts";
import { notebookOf } from "./notebooks.ts";

const lineOf = (text, part) => text.split("\n").findIndex((line) => line.includes(part)) + 1;
const callsIn = (facts) => referencesOf(facts).flatMap(({ kind, name }) => (kind === "call" ? name : []));

test("code cells are one module, at the lines of the JSON", () =>
  check({
    files: {
      "prices.py": "def load(): pass",
      "report.ipynb": notebookOf([
        { cell_type: "markdown", source: ["load()"] },
        "from prices import load\n%matplotlib inline\n!pip install load()\ndef draw():\n    load() # =>> load ",
        { cell_type: "code", source: ["%time draw() # =>> draw "], outputs: [{ text: ["load()"] }] },
        "%%bash\nload()",
      ]),
    },
  }));

test("a cell with an open bracket does not hide the cells after it", async () => {
  const text = notebookOf(["first(", "def later():\n    pass"]);
  const facts = await parseFile("notebook", text);
  expect(facts.symbols).toMatchObject([{ name: "later", line: lineOf(text, "def later") }]);
});

test("a notebook that is cut off gives the cells before the cut, and says that it is damaged", async () => {
  const whole = notebookOf(["first()", "second()"]);
  const facts = await parseFile("notebook", whole.slice(0, whole.indexOf("cond()")));
  expect(callsIn(facts)).toEqual(["first"]);
  expect(facts.damaged).toBeDefined();
});

test("a source that is one string, and a notebook on one line, are read", async () => {
  const text = JSON.stringify({ cells: [{ cell_type: "code", source: "first()\nsecond()" }] });
  expect(callsIn(await parseFile("notebook", text))).toEqual(["first", "second"]);
});

test("a notebook in another language is said to be unparsed", async () => {
  const facts = await parseFile("notebook", notebookOf(["plot(x)"], "R"));
  expect(facts).toMatchObject({ unparsed: "not a Python notebook", references: [] });
});
