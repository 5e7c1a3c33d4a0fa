import { expect, it } from "vitest";
import { project } from "../../../support/project.ts";
import { startService } from "../../../support/service.ts";

const login = (check) => `def greet():\n    return "hello"\n\n\ndef login(user):\n    return ${check}\n`;

function shopWithBranch() {
  const shop = project({
    "auth/login.py": login("True"),
    "cart.py": "total = 1\n",
    "old.py": "x = 1\n",
    ".env": "A=hunter2\n",
  });
  shop.git("checkout", "-q", "-b", "feature/new-auth");
  shop.commit("Check passwords", {
    "auth/login.py": login("user.ok"),
    "token.py": "ttl = 5\n",
    "old.py": null,
    ".env": null,
  });
  shop.git("checkout", "-q", "main");
  shop.commit("Raise the total", { "cart.py": "total = 2\n" });
  return shop;
}

it("shows what a branch changed since it left the default one, and no secret", async () => {
  const shop = shopWithBranch();
  const { ask } = await startService();
  const answers = [
    await ask(shop, "what changed in the new feature?", { branch: "feature/new-auth" }),
    await ask(shop, "what changed on feature/new-auth"),
  ];
  for (const answer of answers) {
    expect(answer).toMatchObject({ intent: "changes", branch: "feature/new-auth", total: 3 });
    expect(answer.results).toMatchObject([
      {
        file: "auth/login.py",
        kind: "modified",
        lines: "6-6",
        symbol: "login",
        content: expect.stringContaining("-    return True\n+    return user.ok"),
      },
      { file: "token.py", kind: "added" },
      { file: "old.py", kind: "deleted" },
    ]);
    expect(answer.notes.join()).toContain("Check passwords");
    expect(JSON.stringify(answer)).not.toContain("hunter2");
  }
});

it("counts uncommitted edits as changes, but not line ends that git converted", async () => {
  const shop = shopWithBranch();
  shop.git("config", "core.autocrlf", "true");
  shop.write({ "cart.py": "total = 3\n", "old.py": "x = 1\r\n", "draft.py": "y = 1\n" });
  const { ask } = await startService();
  expect((await ask(shop, "what changed?")).files).toEqual(["cart.py", "draft.py"]);
  expect((await ask(shop, "recent changes")).results[0].content).toMatch(/^Not committed\n/);
});

it("finds recent changes on a topic, at the lines where they are now", async () => {
  const shop = shopWithBranch();
  shop.commit("Lock accounts", { "auth/login.py": login("not user.locked") });
  const { ask } = await startService();
  shop.git("branch", "authentication", "HEAD~2");
  shop.commit("Tidy", { "cart.py": "total = 4\n" });
  const { intent, results } = await ask(shop, "find recent changes in authentication code");
  expect(intent).toBe("history");
  expect(results[0]).toMatchObject({
    file: "auth/login.py",
    symbol: "login",
    content: expect.stringMatching(/Test: Lock accounts\n.*\+ +return not user.locked/s),
  });
  expect(results.map(({ file }) => file)).not.toContain("cart.py");

  shop.write({ "auth/login.py": `import os\nimport re\n${login("not user.locked")}` });
  const steps = (await ask(shop, "history of auth/login.py")).results;
  expect(steps.map(({ lines }) => lines).slice(0, 2)).toEqual(["1-2", "8-8"]);
  expect((await ask(shop, "what changed in the last commit")).files).toEqual(["cart.py"]);
});

it("says that a folder with no git has no history", async () => {
  const { ask } = await startService();
  expect((await ask(project({ "a.py": "" }, { git: false }), "recent changes")).notes[0]).toMatch(/no git/);
});

it("compares with an ancestor", async () => {
  const { ask } = await startService();
  const answer = await ask(shopWithBranch(), "what changed since HEAD~1");
  expect(answer).toMatchObject({ intent: "changes", files: ["cart.py"] });
});

it("lists the branches when a question names one that does not exist", async () => {
  const { ask } = await startService();
  expect((await ask(shopWithBranch(), "what changed in feature/nope")).notes.join()).toContain("feature/new-auth");
});
