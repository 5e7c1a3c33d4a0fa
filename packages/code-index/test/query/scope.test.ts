import { linkSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { allPages } from "../support/pages.ts";
import { project, scratchFolder } from "../support/project.ts";
import { startService } from "../support/service.ts";

const named = (name, files) => project(files, { path: join(scratchFolder(), name) });

describe("several repositories", () => {
  async function clinics(more = []) {
    const rest = named("rest", { "visit.py": "class Visit:\n    pass\n\nVisit()\n" });
    const graph = named("graph", { "src/Visit.java": "class Visit {}\n", "only.txt": "alone\n" });
    const repositories = [{ name: "rest", path: rest.path }, { name: "graph", path: graph.path }, ...more];
    return startService({ repositories });
  }
  const placesOf = ({ results }) => results.map(({ repository, file }) => `${repository}/${file}`).sort();

  it.each(["*", "rest,graph", "graph, rest"])("answers for %s, and says which each result is from", async (names) => {
    const reply = await (await clinics()).ask(names, "definition of Visit");
    expect(placesOf(reply)).toEqual(["graph/src/Visit.java", "rest/visit.py"]);
    expect(reply.complete).toBe(true);
  });

  it("pages through them as one list", async () => {
    const reply = await allPages((await clinics()).ask, "*", "Visit", { intent: "text", maxResults: 1 });
    expect(placesOf(reply)).toEqual(["graph/src/Visit.java", "rest/visit.py", "rest/visit.py"]);
  });

  it("reads a file that only one has", async () => {
    const reply = await (await clinics()).ask("*", "only.txt", { intent: "read" });
    expect(reply).toMatchObject({ complete: true, results: [{ repository: "graph", content: "alone" }] });
  });

  it("is not complete when one cannot be asked", async () => {
    const { ask } = await clinics([{ name: "lost", path: join(scratchFolder(), "lost") }]);
    const reply = await ask("*", "Visit", { intent: "definition" });
    expect(reply).toMatchObject({ total: 2, complete: false });
    expect(reply.notes.join()).toContain("lost was not examined");
  });

  it("takes `project` for `repository`, and names an argument that it does not know", async () => {
    const reply = await (await clinics()).ask(undefined, "Visit", { project: "graph", folder: "src" });
    expect(reply.repo).toBe("graph");
    expect(reply.notes.join()).toMatch(/Ignored: "folder"\. Query takes: .*path/);
  });
});

describe("path", () => {
  const FILES = ["a.ts", "src/b.ts", "src/b.py", "src/app/[id]/c.ts", "lib/src/d.ts", "lib/(shop)/e.ts", "srcs/f.ts"];
  const shop = () => project(Object.fromEntries(FILES.map((file) => [file, "mark\n"])));

  it.each([
    ["src", ["src/app/[id]/c.ts", "src/b.py", "src/b.ts"]],
    ["./src/b.ts", ["src/b.ts"]],
    ["src\\app\\", ["src/app/[id]/c.ts"]],
    ["app/[id]", ["src/app/[id]/c.ts"]],
    ["*.py", ["src/b.py"]],
    ["src/*.{ts,py}", ["src/b.py", "src/b.ts"]],
    ["lib/(shop)/*.ts", ["lib/(shop)/e.ts"]],
    ["!*.ts", ["src/b.py"]],
  ])("%s selects its files", async (path, expected) => {
    const { ask } = await startService();
    expect((await ask(shop(), "mark", { intent: "text", path })).files.sort()).toEqual(expected);
  });

  it.each([
    ["../other", "leads out of the repository"],
    ["src/{a,b", "brace without its partner"],
    ["*a*b*c*d*", "wildcards"],
    ["a".repeat(1001), "longer than 1000"],
  ])("refuses a bad one (%#)", async (path, problem) => {
    const { ask } = await startService();
    await expect(ask(shop(), "mark", { path })).rejects.toThrow(problem);
  });

  it("tells a mistyped or ignored path from one with no match", async () => {
    const { ask } = await startService();
    const folder = project({ ".gitignore": "out\n", "out/a.js": "mark\n", "src/a.js": "mark\n" });
    expect((await ask(folder, "mark", { intent: "text", path: "scr" })).notes.join()).toContain("No file lies in scr");
    expect(await ask(folder, "mark", { intent: "text", path: "out" })).toMatchObject({ total: 0, complete: false });
  });
});

describe("complete", () => {
  it("is false for files in scope that were skipped, and only for those", async () => {
    const { ask } = await startService();
    const shop = project({ "src/a.js": "mark\n", "conf/.env": "mark=1\n", "src/logo.png": Buffer.from([0, 1, 0, 2]) });
    symlinkSync("a.js", join(shop.path, "src/link.js"));
    project({ "b.js": "mark\n" }, { path: join(shop.path, "inner") });
    const everywhere = await ask(shop, "mark", { intent: "text" });
    expect(everywhere).toMatchObject({ files: ["src/a.js"], complete: false });
    expect(everywhere.notes.join()).toMatch(/1 nested repository \(inner\), 1 secret/);
    expect(await ask(shop, "mark", { intent: "text", path: "src" })).toMatchObject({ total: 1, complete: true });
  });

  it("is false where a sparse checkout may hide what was not found", async () => {
    const { ask } = await startService();
    const shop = project({ "in/a.py": "def near(): near()\n", "out/b.py": "def far(): pass\n" });
    shop.git("sparse-checkout", "set", "--cone", "in");
    const reply = await ask(shop, "far", { intent: "definition" });
    expect(reply).toMatchObject({ total: 0, complete: false });
    expect(reply.notes.join()).toContain("sparse checkout");
    expect((await ask(shop, "far", { intent: "definition", branch: "HEAD" })).files).toEqual(["out/b.py"]);
    expect(await ask(shop, "near", { intent: "callers" })).toMatchObject({ total: 1, complete: false });
    shop.git("sparse-checkout", "disable");
    expect(await ask(shop, "missing", { intent: "text" })).toMatchObject({ total: 0, complete: true });
  });
});

describe("a search", () => {
  it("pages through every relevant file once, in one order", async () => {
    const { ask } = await startService();
    const entries = Array.from({ length: 150 }, (_, at) => [`f${at}.py`, `def ship_parcel_${at}():\n    pass\n`]);
    const shop = project(Object.fromEntries(entries));
    const filesOf = async (maxResults) =>
      (await allPages(ask, shop, "ship parcel", { maxResults })).results.map(({ file }) => file);
    const files = await filesOf(7);
    expect(files.toSorted()).toEqual(entries.map(([file]) => file).sort());
    expect(await filesOf(100)).toEqual(files);
  });

  it("stops where relevance ends", async () => {
    const { ask } = await startService();
    const others = Array.from({ length: 20 }, (_, at) => [`f${at}.py`, `def get_${at}(user):\n    return user\n`]);
    const shop = project({ ...Object.fromEntries(others), "refund.py": "def refund_payment(user):\n    pass\n" });
    expect((await ask(shop, "refund a payment to the user")).files).toEqual(["refund.py"]);
  });

  it.each(["Settings", "definition of Settings", "where is Settings used", '"Settings"'])(
    "puts generated files last for %s",
    async (query) => {
      const { ask } = await startService();
      const code = "class Settings:\n    pass\n\ndef load():\n    return Settings()\n";
      const shop = project({ "a.py": `# Code generated by a tool. DO NOT EDIT.\n${code}`, "z.py": code });
      expect([...new Set((await ask(shop, query)).files)].at(0)).toBe("z.py");
      expect((await ask(shop, "Settings", { intent: "definition" })).files).toEqual(["z.py", "a.py"]);
    },
  );
});

it("takes real names in a path as they are, and refuses a list without braces", async () => {
  const files = ["app/[id]/a.ts", "app/i/a.ts", "app/[...slug]/a.ts", "app/s/a.ts", " lead.ts"];
  const folder = project(Object.fromEntries(files.map((file) => [file, "mark\n"])));
  const { ask } = await startService();
  const within = (path) => ask(folder, "mark", { intent: "text", path });
  expect((await within("app/[id]/*.ts")).files).toEqual(["app/[id]/a.ts"]);
  expect((await within("[...slug]/**")).files).toEqual(["app/[...slug]/a.ts"]);
  expect((await within("app/[is]/*.ts")).files).toEqual(["app/i/a.ts", "app/s/a.ts"]);
  expect((await within(" lead.ts")).files).toEqual([" lead.ts"]);
  expect((await within(project().path)).notes.join()).toContain("No file lies in");
  for (const path of ["*.ts,*.py", "!*.ts !*.js"]) await expect(within(path)).rejects.toThrow("must be in braces");
});

it("does not let a definition in another case hide a name in a language that is not parsed", async () => {
  const folder = project({ "a.ts": "export class Login {}\n", "b.zig": "fn login() void {}\n" });
  const { ask } = await startService();
  const answer = await ask(folder, "login", { intent: "definition" });
  expect(answer.complete).toBe(false);
  expect(answer.notes.join()).toContain("b.zig");
});

it("sees a write through a new hard link under both names", async () => {
  const folder = project({ "a.txt": "old\n" });
  const { ask } = await startService();
  await ask(folder, "old", { intent: "text" });
  await ask(folder, "old", { intent: "text" });
  linkSync(join(folder.path, "a.txt"), join(folder.path, "b.txt"));
  folder.write({ "b.txt": "newer\n" });
  expect((await ask(folder, "newer", { intent: "text" })).files).toEqual(["a.txt", "b.txt"]);
});

it("is not complete where a glob or a path reaches into a nested repository or an ignored folder", async () => {
  const folder = project({ ".gitignore": "out\n", "out/a.js": "mark\n", "src/a.js": "mark\n" });
  project({ "lib/a.js": "mark\n" }, { path: join(folder.path, "vendor/sub") });
  const { ask } = await startService();
  const isComplete = async (path) => (await ask(folder, "mark", { intent: "text", path })).complete;
  for (const path of ["vendor/**/*.js", "{vendor,src}/**/*.js", join(folder.path, "vendor/sub/lib"), "out/*.js"]) {
    expect(await isComplete(path), path).toBe(false);
  }
  for (const path of ["!vendor", "src/*.js", "src/*.py"]) expect(await isComplete(path), path).toBe(true);
  expect(await ask(folder, ".", { intent: "history", path: "vendor/sub/lib" })).toMatchObject({ complete: false });
  await expect(ask(folder, "vendor/sub/lib/a.js", { intent: "read" })).rejects.toThrow('as "repository"');
});

it.runIf(process.platform === "linux")("counts a file whose name is not UTF-8 as skipped", async () => {
  const folder = project({ "a.txt": "mark\n" });
  const { ask } = await startService();
  expect(await ask(folder, "mark", { intent: "text" })).toMatchObject({ complete: true });
  writeFileSync(Buffer.concat([Buffer.from(`${folder.path}/`), Buffer.from("café.txt", "latin1")]), "mark\n");
  expect(await ask(folder, "mark", { intent: "text" })).toMatchObject({ total: 1, complete: false });
});

it("finds text in coloured output, and in a folder that a bare grep names", async () => {
  const folder = project({ "logs/run.snap": "\x1b[31mmark\x1b[0m\n".repeat(30), "a.txt": "mark\n" });
  const { ask } = await startService();
  expect(await ask(folder, "grep mark logs/")).toMatchObject({ intent: "text", total: 30 });
  expect((await ask(folder, "grep mark a.txt")).notes.join()).toContain("was taken as one text");
});

it("fetches a branch whose changes are asked for", async () => {
  const origin = project({ "a.txt": "1\n" });
  const { ask } = await startService({ repositories: [{ name: "far", url: `file://${origin.path}` }] });
  await ask("far", ".", { intent: "changes" });
  origin.git("checkout", "-q", "-b", "topic");
  origin.commit("Add", { "b.txt": "2\n" });
  origin.git("checkout", "-q", "main");
  expect(await ask("far", "topic", { intent: "changes" })).toMatchObject({ files: ["b.txt"], complete: true });
});

it("does not call a folder ignored while it waits to be indexed", async () => {
  const folder = project({ "late/a.txt": "mark\n" });
  let release = () => {};
  const held = new Promise((resolve) => {
    release = () => resolve(undefined);
  });
  const { ask } = await startService({ before: () => held, waitMs: 500 });
  const answer = await ask(folder, "mark", { intent: "text", path: "late" });
  release();
  expect(answer.complete).toBe(false);
  expect(answer.notes.join()).not.toContain("ignores");
});
