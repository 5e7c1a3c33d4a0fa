import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { MAX_COMMITS, MAX_COMMITS_SCANNED } from "../../../../src/query/answers/git/commits.ts";
import { MAX_DIFFERING_LINES } from "../../../../src/query/answers/git/hunks.ts";
import { project } from "../../../support/project.ts";
import { startService } from "../../../support/service.ts";

const HISTORY = { intent: "history" };
const CHANGES = { intent: "changes" };

const times = (length, make) => Array.from({ length }, (_, at) => make(at));
const idsOf = (results) => results.map(({ content }) => content.slice(0, 7));

/** Adds commits that each rewrite one file. */
function commitMany(shop, number, path) {
  const start = Math.floor(Date.now() / 1000);
  const commit = (at) =>
    `commit refs/heads/main\ncommitter T <t@example.com> ${start + at} +0000\ndata <<.\nStep ${at}\n.\n` +
    `${at === 0 ? "from refs/heads/main^0\n" : ""}M 644 inline ${path}\ndata <<.\nline ${at}\n.\n`;
  execFileSync("git", ["fast-import", "--quiet"], { cwd: shop.path, input: times(number, commit).join("") });
  shop.git("reset", "-q", "--hard");
}

async function everyPage(ask, shop, query, more) {
  const pages = [await ask(shop, query, more)];
  while (pages.at(-1).nextOffset) pages.push(await ask(shop, query, { ...more, offset: pages.at(-1).nextOffset }));
  return { results: pages.flatMap(({ results }) => results), last: pages.at(-1) };
}

it("pages through a file's commits as git logs them, and says how to go on past the limit", async () => {
  const shop = project({ "busy.txt": "" });
  commitMany(shop, MAX_COMMITS + 5, "busy.txt");
  const { ask } = await startService();
  const first = await everyPage(ask, shop, "busy.txt", { ...HISTORY, maxResults: 25 });
  expect(first.last).toMatchObject({ total: MAX_COMMITS, complete: false });
  const [, branch] = /latest 300 commits were examined. Ask with branch "(\w+)"/.exec(first.last.notes.join());
  const rest = await ask(shop, "busy.txt", { ...HISTORY, branch });
  expect(rest.complete).toBe(true);
  const logged = shop.git("log", "--format=%H", "--", "busy.txt").match(/^\w{7}/gm);
  expect(idsOf([...first.results, ...rest.results])).toEqual(logged);

  expect(await ask(shop, "last 3 commits")).toMatchObject({ total: 3, complete: true });
  expect(await ask(shop, `last ${MAX_COMMITS + 1} commits`)).toMatchObject({ total: MAX_COMMITS, complete: false });
  expect(await ask(shop, "since HEAD~4", HISTORY)).toMatchObject({ total: 4, complete: true });
});

it("applies the path before it counts commits", async () => {
  const shop = project({ "src/old/a.py": "a = 1\n", "src/gone.py": "b = 1\n", Makefile: "all:\n" });
  shop.commit("Delete", { "src/gone.py": null });
  commitMany(shop, MAX_COMMITS + 5, "busy.txt");
  const { ask } = await startService();
  for (const path of ["src/old", "./src/old/", "old", "a.py", "**/a.*", `${shop.path}/src/old`]) {
    expect(await ask(shop, ".", { ...HISTORY, path }), path).toMatchObject({ files: ["src/old/a.py"], complete: true });
  }
  expect((await ask(shop, "history of src/gone.py")).results.map(({ kind }) => kind)).toEqual(["deleted", "added"]);
  expect((await ask(shop, "Makefile, src/old", HISTORY)).files).toEqual(["Makefile", "src/old/a.py"]);
  expect(await ask(shop, "Makefile", { ...HISTORY, path: "src" })).toMatchObject({ total: 0, complete: true });

  commitMany(shop, MAX_COMMITS_SCANNED, "busier.txt");
  const byGlob = await ask(shop, ".", { ...HISTORY, path: "*.py" });
  expect(byGlob).toMatchObject({ total: 0, complete: false });
  expect(byGlob.notes.join()).toContain(`latest ${MAX_COMMITS_SCANNED} commits`);
  expect(await ask(shop, ".", { ...HISTORY, path: "src" })).toMatchObject({ total: 3, complete: true });
});

it("pages through a branch's changes within a path, and counts all of its commits", async () => {
  const shop = project({ "a.txt": "" });
  shop.git("tag", "v1.0");
  commitMany(shop, 250, "busy.txt");
  shop.commit("Many", Object.fromEntries(times(50, (at) => [`${at % 2 ? "lib" : "app"}/${at}.txt`, `${at}\n`])));
  const { ask } = await startService();
  const byGit = shop.git("diff", "--name-only", "v1.0", "--", "lib").split("\n");
  for (const [query, path] of [["v1.0", "lib"], ["v1.0..main", "lib"], ["lib/ since v1.0"]]) {
    const { results, last } = await everyPage(ask, shop, query, { ...CHANGES, path });
    expect(results.map(({ file }) => file).sort()).toEqual(byGit);
    expect(last).toMatchObject({ total: 25, complete: true });
    expect(last.notes.join()).toMatch(/25 files in lib\/?, 251 commits.*and 246 more/);
  }
  expect(await ask(shop, ".", CHANGES)).toMatchObject({ intent: "changes", total: 0, complete: true });
  await expect(ask(shop, "what changed since v9.9")).rejects.toThrow(/no revision "v9.9"/);
});

it("says which changed files are left out, and names no secret", async () => {
  const shop = project({ ".env": "A=1\n", "logo.png": "1", "a.txt": "1\n", "same.png": "1" });
  shop.write({ ".env": "A=hunter2\n", "logo.png": "2", "a.txt": "2\n", "node_modules/x/logo.png": "1" });
  const { ask } = await startService();
  const answer = await ask(shop, ".", CHANGES);
  expect(answer).toMatchObject({ files: ["a.txt"], complete: false });
  expect(answer.notes.join()).toContain("1 secret, logo.png (binary), node_modules/x/logo.png (binary).");
  expect(JSON.stringify(answer)).not.toMatch(/hunter2|\.env/);
  expect((await ask(shop, ".", HISTORY)).notes.join()).toContain("same.png (binary)");
  for (const intent of [CHANGES, HISTORY]) expect((await ask(shop, "a.txt", intent)).complete).toBe(true);
});

it("says which diffs it cannot show", async () => {
  const lines = (word, number) => times(number, (at) => `${word} ${at}\n`).join("");
  const half = MAX_DIFFERING_LINES / 2 + 1;
  const key = `-----BEGIN PRIVATE KEY-----\n${"A".repeat(64)}\n`;
  const shop = project({ "rewritten.txt": lines("old", half), "was-key.txt": key, "huge.txt": "a".repeat(33 << 20) });
  shop.write({ "rewritten.txt": lines("new", half), "was-key.txt": "gone\n", "huge.txt": "a\n" });
  shop.write({ "added.txt": lines("new", 3 * half) });
  const { ask } = await startService();
  const answer = await ask(shop, ".", CHANGES);
  expect(answer).toMatchObject({ total: 4, complete: false });
  expect(answer.notes.join()).toContain(
    "No diff is shown of huge.txt (over 32 MB), rewritten.txt (over 2000 lines differ), was-key.txt (secret).",
  );
  expect(answer.text).toContain("+new 0");
  expect(answer.text).not.toContain("AAAA");
});

it("follows a topic into every file that it matches", async () => {
  const file = (at) => [`f${at}.txt`, `${at === 0 ? "refund" : "invoice"} number${at}\n`];
  const shop = project(Object.fromEntries(times(220, file)));
  const { ask } = await startService();
  expect(await ask(shop, "invoice", HISTORY)).toMatchObject({ total: 219, complete: true });
  expect(await ask(shop, "refund", HISTORY)).toMatchObject({ files: ["f0.txt"], complete: true });
});

it("reads git's ways to name a start, and never passes over one that it cannot read", async () => {
  const shop = project({ "a.txt": "1\n", "app/[...slug]/b.txt": "1\n" });
  shop.git("tag", "stable");
  shop.commit("Second", { "a.txt": "2\n" });
  shop.commit("Third", { "app/[...slug]/b.txt": "2\n" });
  const { ask } = await startService();
  const totals = { "HEAD^": 1, "HEAD^^": 2, "HEAD~": 1, "stable..": 2, "since stable": 2, "stable..HEAD^": 1 };
  for (const [query, total] of Object.entries(totals)) {
    expect(await ask(shop, query, CHANGES), query).toMatchObject({ total, complete: true });
  }
  for (const query of ["nope..main", "main..nope", "HEAD@{1}", "HEAD^!"]) {
    await expect(ask(shop, query, CHANGES), query).rejects.toThrow(/no revision/);
  }
  expect(await ask(shop, "nope", CHANGES)).toMatchObject({ total: 0, complete: false });
  expect(await ask(shop, "a.txt since 2 weeks ago", HISTORY)).toMatchObject({ total: 2, complete: false });
  expect(await ask(shop, "app/[...slug]/b.txt", HISTORY)).toMatchObject({ total: 2, complete: true });
  expect(await ask(shop, "a.txt:1-2", HISTORY)).toMatchObject({ total: 2, complete: true });
  expect((await ask(shop, "nope.txt", HISTORY)).notes.join()).toContain("No file nope.txt is or was here");
});
