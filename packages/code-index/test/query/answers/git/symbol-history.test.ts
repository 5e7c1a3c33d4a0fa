import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { MAX_COMMITS } from "../../../../src/query/answers/git/removed-history.ts";
import { MAX_SOURCES } from "../../../../src/query/answers/git/symbol-commits.ts";
import { MAX_TRACKED } from "../../../../src/query/answers/git/symbol-history.ts";
import { project } from "../../../support/project.ts";
import { startService } from "../../../support/service.ts";

const history = { intent: "history" };
const codeOf = (name, rate, other = 0) =>
  `def other():\n    return ${other}\n\n\ndef ${name}(amount):\n    rate = ${rate}\n    total = amount * rate\n    return round(total)\n`;
const subjectsOf = ({ results }) =>
  results.map(({ kind, content }) => `${kind} ${content.split("\n")[0].replace(/.*: /, "")}`);
const many = (count, entryOf) => Object.fromEntries(Array.from({ length: count }, (_, at) => entryOf(at)));

it("gives only the commits that changed a symbol's lines, through renames of it and of its file", async () => {
  const { ask } = await startService();
  const shop = project({ "a.py": codeOf("levy", 1) });
  shop.commit("Raise it", { "a.py": codeOf("levy", 2) });
  shop.commit("Mention add_tax", { "a.py": codeOf("levy", 2, 1) });
  shop.commit("Rename it", { "a.py": codeOf("add_tax", 2, 1) });
  shop.commit("Move the file", { "a.py": null, "lib/b.py": codeOf("add_tax", 2, 1) });
  shop.write({ "lib/b.py": `import os\n${codeOf("add_tax", 3, 1)}` });

  const reply = await ask(shop, "who last changed add_tax and why?");
  expect(reply).toMatchObject({ intent: "history", complete: true });
  expect(subjectsOf(reply)).toEqual([
    "modified Not committed",
    "modified Rename it",
    "modified Raise it",
    "added Begin",
  ]);
  expect(reply.results[2]).toMatchObject({ file: "lib/b.py", lines: "6-9", related: ["the file was then a.py"] });
  expect(reply.results[2].content).toContain("-    rate = 1\n+    rate = 2");
  expect(subjectsOf(await ask(shop, "lib/b.py:3", history))).toEqual(["modified Mention add_tax", "added Begin"]);
});

it.each([
  [0, ["moved Split", "modified Raise it", "added Begin"]],
  [MAX_SOURCES, ["added Split"]],
])("follows a symbol into the file that it came from, beside %i other changed files", async (others, expected) => {
  const { ask } = await startService();
  const shop = project({ "z.py": codeOf("add_tax", 1), ...many(others, (at) => [`a${at}.py`, "x = 1\n"]) });
  shop.commit("Raise it", { "z.py": codeOf("add_tax", 2) });
  const [other, tax] = codeOf("add_tax", 2).split("\n\n\n");
  shop.commit("Split", { "z.py": `${other}\n`, "tax.py": tax, ...many(others, (at) => [`a${at}.py`, "x = 2\n"]) });
  const reply = await ask(shop, "add_tax", history);
  expect(subjectsOf(reply)).toEqual(expected);
  expect(reply.complete).toBe(others === 0);
});

it("follows a symbol through a move that is not committed", async () => {
  const { ask } = await startService();
  const shop = project({ "a.py": codeOf("add_tax", 1) });
  shop.git("mv", "a.py", "b.py");
  expect(subjectsOf(await ask(shop, "add_tax", history))).toEqual(["modified Not committed", "added Begin"]);
});

it("lists a merge that settled a conflict in the symbol's lines", async () => {
  const { ask } = await startService();
  const shop = project({ "a.py": codeOf("add_tax", 1) });
  shop.git("checkout", "-qb", "topic");
  shop.commit("Two", { "a.py": codeOf("add_tax", 2) });
  shop.git("checkout", "-q", "main");
  shop.commit("Three", { "a.py": codeOf("add_tax", 3) });
  shop.git("merge", "-q", "--no-commit", "-s", "ours", "topic");
  shop.commit("Settle on six", { "a.py": codeOf("add_tax", 6) });
  expect(subjectsOf(await ask(shop, "add_tax", history))[0]).toBe("merged Settle on six");
});

it("gives the changes that added and removed a name that is gone, up to a limit that it states", async () => {
  const { ask } = await startService();
  const shop = project({ "a.py": codeOf("add_tax", 1) });
  shop.commit("Drop it", { "a.py": "def other():\n    return 0\n" });
  expect(subjectsOf(await ask(shop, "when was add_tax removed?"))).toEqual(["modified Drop it", "added Begin"]);
  for (let at = 0; at < MAX_COMMITS; at++) shop.commit("Toggle", { "notes.txt": at % 2 ? "" : "add_tax\n" });
  expect(await ask(shop, "add_tax", history)).toMatchObject({ total: MAX_COMMITS, complete: false });
});

it("refuses lines past the end of a file", async () => {
  const { ask } = await startService();
  await expect(ask(project({ "a.py": "x = 1\n" }), "a.py:900-910", history)).rejects.toThrow("a.py has 1 line");
});

it("answers for each definition of a name, up to a limit that it states", async () => {
  const { ask } = await startService();
  const shop = project(many(MAX_TRACKED + 1, (at) => [`m${at}.py`, codeOf("add_tax", at)]));
  const reply = await ask(shop, "add_tax", history);
  expect(reply).toMatchObject({ total: MAX_TRACKED, complete: false });
  expect(reply.notes.join()).toContain(`add_tax has ${MAX_TRACKED + 1} definitions`);
});

it("shows what it can where the clone lacks an earlier version", async () => {
  const { ask } = await startService();
  const shop = project({ "a.py": codeOf("add_tax", 1) });
  const lost = shop.git("rev-parse", "HEAD:a.py");
  for (const rate of [2, 3, 4]) shop.commit(`Rate ${rate}`, { "a.py": codeOf("add_tax", rate) });
  rmSync(join(shop.path, ".git/objects", lost.slice(0, 2), lost.slice(2)));
  const reply = await ask(shop, "add_tax", history);
  expect(subjectsOf(reply)).toEqual(["modified Rate 4", "modified Rate 3"]);
  expect(reply.complete).toBe(false);
  expect(reply.notes[0]).toContain("Earlier changes of add_tax are unknown");
});

it("names the symbols that a change adds, removes and touches, and counts those beyond twelve", async () => {
  const { ask } = await startService();
  const shop = project({ "a.py": "def kept(a):\n    pass\n\ndef gone():\n    pass\n\ndef edited():\n    return 1\n" });
  shop.write({
    "a.py": "def kept(a, b):\n    pass\n\ndef edited():\n    return 2\n\ndef fresh():\n    return 3\n",
    "b.py": Array.from({ length: 15 }, (_, at) => `def f${at}(): pass\n`).join(""),
  });
  const [a, b] = (await ask(shop, ".", { intent: "changes" })).results;
  expect(a.related.sort()).toEqual(["adds fresh", "changes the signature of kept", "removes gone", "touches edited"]);
  expect(b.related.at(-1)).toBe("touches 3 more");
});
