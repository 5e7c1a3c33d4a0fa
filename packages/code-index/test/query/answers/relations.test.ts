import { expect, it } from "vitest";
import { project } from "../../support/project.ts";
import { startService } from "../../support/service.ts";

const FILES = {
  "Data/IRepository.cs": "namespace Shop.Data;\n\npublic interface IRepository\n{\n    void Save();\n}\n",
  "Data/SqlRepository.cs":
    "namespace Shop.Data;\n\npublic class SqlRepository : IRepository\n{\n    public void Save() { }\n}\n",
  "Users/UserService.cs": `using Shop.Data;
namespace Shop.Users;

/// <summary>Signs people in.</summary>
public class UserService
{
    private readonly IRepository repository;

    public bool Login(string name)
    {
        repository.Save();
        return true;
    }
}
`,
  "Web/Controller.cs": `using Shop.Users;
namespace Shop.Web;

public class Controller
{
    public void Post(UserService users)
    {
        users.Login("a");
    }

    public void Guess()
    {
        Unknown.Get().Login("b");
    }
}
`,
};

async function shop() {
  const { ask } = await startService();
  const folder = project(FILES, { git: false });
  return (query, options) => ask(folder, query, options);
}

it("shows a definition whole, with its doc comment", async () => {
  const ask = await shop();
  for (const query of ["show me the definition of UserService", "UserService"]) {
    const { intent, results } = await ask(query);
    expect(intent).toBe("definition");
    expect(results[0]).toMatchObject({
      file: "Users/UserService.cs",
      lines: "4-14",
      kind: "class",
      symbol: "Shop.Users.UserService",
    });
    expect(results[0].content).toBe(FILES["Users/UserService.cs"].split("\n").slice(3, 14).join("\n"));
  }
});

it("lists callers, and says where only the name matched", async () => {
  const { intent, results, text } = await (await shop())("what calls the Login method?");
  expect(intent).toBe("callers");
  expect(results).toMatchObject([
    { symbol: "Shop.Web.Controller.Post", score: 1, related: ["calls UserService.Login at line 8"] },
    { symbol: "Shop.Web.Controller.Guess", related: ["calls Login at line 13 (name match only)"] },
  ]);
  expect(text).toContain('users.Login("a");');
  expect(text).toContain("name match only");
});

it("lists callees, references and implementers", async () => {
  const ask = await shop();
  expect((await ask("what does Login call?")).symbols).toEqual(["Shop.Data.IRepository.Save"]);
  expect((await ask("where is IRepository used")).files.sort()).toEqual([
    "Data/SqlRepository.cs",
    "Users/UserService.cs",
  ]);
  expect(await ask("find all classes that implement IRepository")).toMatchObject({
    intent: "implementers",
    symbols: ["Shop.Data.SqlRepository"],
  });
});

it("counts results beyond maxResults", async () => {
  const answer = await (await shop())("callers of Login", { maxResults: 1 });
  expect(answer).toMatchObject({
    total: 2,
    files: ["Web/Controller.cs"],
    notes: [expect.stringMatching(/^Showing 1 of 2/)],
  });
});

it("tells no callers from no such symbol", async () => {
  const ask = await shop();
  expect(await ask("who calls Post")).toMatchObject({
    total: 0,
    notes: ["No callers were found for Controller.Post (Web/Controller.cs:6)."],
  });
  expect(await ask("who calls SignPeople")).toMatchObject({
    intent: "search",
    notes: ["No symbol is named SignPeople.", "These results only match the words."],
  });
  expect(await ask("SignPeople", { intent: "callers" })).toMatchObject({ intent: "callers", total: 0 });
});

it("lists a name in a file that it could not parse, and says so", async () => {
  const folder = project(
    { "a.py": "def total():\n    pass\n", "huge.py": `total()\n${`# ${"x".repeat(97)}\n`.repeat(20_100)}` },
    { git: false },
  );
  const answer = await (await startService()).ask(folder, "who calls total");
  expect(answer).toMatchObject({ complete: false, results: [{ file: "huge.py", lines: "1-1", certainty: "name" }] });
  expect(answer.notes.join(" ")).toContain("total stands in code that is not parsed, in 1 file (huge.py)");
});

it("answers for the uses of a setting with the lines that have its whole name", async () => {
  const { ask } = await startService();
  const shop = project({
    "Auth.java": '@On("shop.security.enable")\nclass Auth {}\n',
    "app.properties": "shop.security.enable=true\nother.enable=true\n",
  });
  for (const query of ["where is shop.security.enable used?", "where is shop.security.enable configured?"]) {
    const { results } = await ask(shop, query);
    expect(results.map(({ file, lines }) => `${file}:${lines}`)).toEqual(["Auth.java:1-1", "app.properties:1-1"]);
  }
});

it("answers both parts of a question about a name and its callers", async () => {
  const { ask } = await startService();
  const shop = project({ "a.py": "def add_tax():\n    pass\n\ndef total():\n    add_tax()\n" });
  expect((await ask(shop, "where is add_tax defined and who calls it?")).symbols).toEqual(["add_tax", "total"]);
});

it("reads a line whose path is from another machine, and says so", async () => {
  const { ask } = await startService();
  const reply = await ask(project({ "shop/a.py": "x = 1\ny = 2\n" }), "/srv/app/shop/a.py:2");
  expect(reply.results).toMatchObject([{ file: "shop/a.py", content: "y = 2" }]);
  expect(reply.notes[0]).toContain("That path is not in this repository");
});

it("finds the files that use a namespace", async () => {
  const ask = await shop();
  expect((await ask("which files import Shop.Data")).files).toContain("Users/UserService.cs");
});

it("offers nothing unrelated for a symbol that is gone", async () => {
  const { ask } = await startService();
  const folder = project({ "a.py": "def other(): pass\n" }, { git: false });
  expect(await ask(folder, "definition of Vanished")).toMatchObject({ total: 0 });
});

it("finds a C# property in patterns, `with` and `new()`", async () => {
  const { ask } = await startService();
  const use = `class Use {
  bool Is(User u) => u is { Age: 1 };
  int Switch(object o) => o switch { User { Age: > 1 } => 1, _ => 0 };
  User With(User u) => u with { Age = 2 };
  User New() => new() { Age = 3 };
  bool Other(Tree t) => t is { Age: 1 };
}`;
  const types = "class User { public int Age { get; set; } }\nclass Tree { public int Age { get; set; } }";
  const { results } = await ask(project({ "Use.cs": use, "Types.cs": types }, { git: false }), "uses of User.Age");
  const found = results.map(({ symbol, score }) => `${symbol} ${score}`);
  expect(found.slice(0, 3)).toEqual(["Use.Is 1", "Use.Switch 1", "Use.With 1"]);
  expect(found).not.toContain("Use.Other 1");
  const alone = project({ "Use.cs": use, "Types.cs": types.split("\n")[0] }, { git: false });
  expect((await ask(alone, "uses of User.Age")).symbols).toContain("Use.New");
});

it("does not advise a qualified name where only overloads share it", async () => {
  const shop = project({ "Cart.java": "class Cart {\n  void add() { add(1); }\n  void add(int n) {}\n}\n" });
  const { ask } = await startService();
  const { notes } = await ask(shop, "add", { intent: "callers" });
  expect(notes).toEqual(["add has 2 definitions in Cart.java, and this is for all of them."]);
});

it("takes an extension method's receiver for its first argument", async () => {
  const { ask } = await startService();
  const shop = project({
    "Words.cs": "static class Words {\n  public static int Pad(this string text, int width) => 1;\n}\n",
    "Page.cs":
      "class Page {\n  int A(string text) => text.Pad(2);\n  int B(string text) => Words.Pad(text, 2);\n  int C(string text) => text.Pad();\n}\n",
  });
  const reply = await ask(shop, "Pad", { intent: "callers" });
  expect(reply.symbols).toEqual(["Page.A", "Page.B", "Page.C"]);
  expect(reply.notes).toEqual(["The arguments do not fit the signature in 1 call: Page.cs:4."]);
});
