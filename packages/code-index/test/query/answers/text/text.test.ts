import fc from "fast-check";
import { expect, it } from "vitest";
import { project } from "../../../support/project.ts";
import { startService } from "../../../support/service.ts";

const FILES = {
  "src/a.py": "def total(cart):\n    # TODO: round\n    return sum(cart) * 100 % 7\n\n\nTODOS_LEFT = 'Not Found'\n",
  "test/b.py": "# TODO one\n# a todo list\n",
};

async function shop() {
  const { ask } = await startService();
  const folder = project(FILES, { git: false });
  return (query) => ask(folder, query);
}

it("finds each TODO comment, with its line and symbol", async () => {
  expect(await (await shop())("find all TODO comments")).toMatchObject({
    intent: "text",
    results: [
      { file: "src/a.py", lines: "2-2", symbol: "total", content: "    # TODO: round" },
      { file: "test/b.py", lines: "1-1" },
    ],
  });
});

it("matches quoted text exactly, then in any case, then by its words", async () => {
  const ask = await shop();
  expect(await ask('"art) * 100 %"')).toMatchObject({ intent: "text", total: 1 });
  expect(await ask('"not found"')).toMatchObject({ total: 1, notes: [expect.stringMatching(/another case/)] });
  expect(await ask('"cart total"')).toMatchObject({
    intent: "search",
    notes: [expect.stringMatching(/^No file holds/)],
  });
  expect(await ask("* 100 %")).toMatchObject({ intent: "text", total: 1 });
});

it("reads lines, and names the fault in a request that it cannot serve", async () => {
  const ask = await shop();
  expect((await ask("src/a.py:2-3")).results).toMatchObject([
    { lines: "2-3", content: "    # TODO: round\n    return sum(cart) * 100 % 7" },
  ]);
  expect((await ask(".\\src\\a.py:6-99")).results).toMatchObject([{ lines: "6-6" }]);
  expect((await ask("b.py")).results).toMatchObject([{ file: "test/b.py", lines: "1-2" }]);
  await expect(ask("src/a.py:50-60")).rejects.toThrow("src/a.py has 6 lines");
  await expect(ask("lib/a.py:1-2")).rejects.toThrow("Did you mean src/a.py?");
  expect((await ask("api.example.com:443")).total).toBe(0);
});

it("takes any text as a query", async () => {
  const ask = await shop();
  const piece = fc.oneof(
    fc.constantFrom(
      '"',
      "'",
      "*",
      "NEAR(",
      " AND ",
      "keys:",
      "^",
      "\0",
      "%",
      "\\",
      "; DROP TABLE blobs; --",
      "\ud800",
      "cart",
      " ",
    ),
    fc.string({ unit: "binary", maxLength: 5 }),
  );
  const property = fc.asyncProperty(fc.array(piece, { minLength: 1, maxLength: 8 }), async (pieces) => {
    expect((await ask(pieces.join(""))).results).toBeInstanceOf(Array);
  });
  await fc.assert(property, { numRuns: 150 });
  expect(await ask("cart ".repeat(4000))).toMatchObject({ files: ["src/a.py"], complete: true });
  await expect(ask("cart ".repeat(200_000))).rejects.toThrow("the limit is 20000");
});

it("finds the ASCII in a file of another encoding, and the lines of one with only carriage returns", async () => {
  const { ask } = await startService();
  const shiftJis = Buffer.concat([Buffer.from("mark "), Buffer.from("8141".repeat(30), "hex")]);
  const shop = project({ "jis.txt": shiftJis, "mac.txt": "one\rmark\r" });
  const { results } = await ask(shop, "mark", { intent: "text" });
  expect(results.map(({ file, lines }) => `${file}:${lines}`)).toEqual(["jis.txt:1-1", "mac.txt:2-2"]);
});
