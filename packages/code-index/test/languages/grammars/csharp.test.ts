import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "definitions have a kind, a signature and a doc comment",
    {
      files: {
        "Cart.cs": `
namespace Shop.Core;
/// <summary>Holds items.</summary>
[Serializable]
public class Cart {
  const int Limit = 3;
  public int Size { get; set; }
  public event Action Changed;
#if NET
  public void Add(Span<int> items)
#else
  public void Add(int[] items)
#endif
  { }
}
public record Line(int Count);`,
      },
      symbols: [
        "namespace Shop.Core",
        "class Shop.Core.Cart",
        "constant Shop.Core.Cart.Limit",
        "property Shop.Core.Cart.Size",
        "field Shop.Core.Cart.Changed",
        "method Shop.Core.Cart.Add",
        "class Shop.Core.Line",
        "property Shop.Core.Line.Count",
      ],
      definitions: { Cart: { doc: "Holds items.", signature: "public class Cart" } },
    },
  ],
  [
    "namespaces and every form of using choose between types of one name",
    {
      files: {
        "Types.cs": `
namespace Shop.Web { class User { public void Login() {} } }
namespace Shop.Data { class User { public void Login() {} } static class Db { public static void Open() {} } }
namespace Logs { class Log { public static void Write() {} } }`,
        "Usings.cs": `
global using Logs;`,
        "Main.cs": `
using Shop.Web;
using Row = Shop.Data.User;
using static Shop.Data.Db;
namespace Shop.App {
  class Main {
    void Run(User web, Row row, Data.User near) {
      web.Login(); // =>> Shop.Web.User.Login
      row?.Login(); // =>> Shop.Data.User.Login
      near.Login(); // =>> Shop.Data.User.Login
      Open(); // =>> Shop.Data.Db.Open
      Log.Write(); // =>> Logs.Log.Write
      Console.Write();
    }
  }
}`,
      },
    },
  ],
  [
    "partial classes share their members and bases, and properties have types",
    {
      files: {
        "A.cs": `
interface IRepository<T> { void Save(); }
class Store { public void Flush() {} }
partial class Users : IRepository<int> { public Store Store { get; } public void Save() { Check(); } } // =>> Users.Check`,
        "B.cs": `
partial class Users : IDisposable {
  void Check() {
    Store.Flush(); // =>> Store.Flush
    Store made = new(); // =>> Store
  }
  async Task<Store> Load(IRepository<int> any, List<Store> all) {
    any.Save(); // =>> IRepository.Save =>> Users.Save
    (await Load(any, all)).Flush(); // =>> Users.Load =>> Store.Flush
    foreach (var one in all) one.Flush(); // =>> Store.Flush
  }
}`,
      },
      subtypes: { "IRepository<T>": ["Users"], IDisposable: ["Users"] },
    },
  ],
  [
    "extension methods are found by their receiver and their namespace",
    {
      files: {
        "Extensions.cs": `
namespace Tools;
public interface IShape {}
public static class Shapes { public static IShape Grow(this IShape shape, int by = 1) => shape; }
public static class Texts { public static string Grow(this string text) => text; }
public static class Data { public static void Query(this IDbConnection db) {} }`,
        "Use.cs": `
using Tools;
class Box : IShape {
  void Run(IDbConnection db, SqlConnection sql) {
    this.Grow().Grow(2); // =>> Tools.Shapes.Grow
    "a".Grow(); // =>> Tools.Texts.Grow
    Shapes.Grow(this); // =>> Tools.Shapes.Grow
    db.Query(); // =>> Tools.Data.Query
    sql.Query(); // ~>> Tools.Data.Query
  }
}`,
        "Apart.cs": `
class Apart { void Run(IDbConnection db) { db.Query(); } }`,
      },
    },
  ],
  [
    "a dictionary's entry holds its value",
    {
      files: {
        "A.cs": `
class Cart { public void Refill() {} }
class Main {
  void Run(Dictionary<int, Cart> carts) {
    foreach (var pair in carts) pair.Value.Refill(); // =>> Cart.Refill
  }
}`,
      },
    },
  ],
])("%s", (_title, example) => check(example));
