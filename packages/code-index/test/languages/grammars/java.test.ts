import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "definitions have a kind, a signature and a doc comment",
    {
      files: {
        "Cart.java": `
package shop.core;
/** Holds items. */
public class Cart {
  static final int LIMIT = 3;
  private int size;
  Cart() {}
  public <T> void add(T item) throws Full {}
  enum Mode { FAST }
  record Line(int count) {}
}`,
      },
      symbols: [
        "namespace shop.core",
        "class shop.core.Cart",
        "constant shop.core.Cart.LIMIT",
        "field shop.core.Cart.size",
        "constructor shop.core.Cart.Cart",
        "method shop.core.Cart.add",
        "enum shop.core.Cart.Mode",
        "constant shop.core.Cart.Mode.FAST",
        "class shop.core.Cart.Line",
        "method shop.core.Cart.Line.count",
      ],
      definitions: {
        Cart: { kind: "class", doc: "Holds items." },
        "Cart#add": { signature: "public <T> void add(T item) throws Full" },
      },
    },
  ],
  [
    "calls follow packages, imports, inheritance and argument counts",
    {
      files: {
        "a/Base.java": `
package a;
public class Base { void add() {} public static void check() {} }`,
        "a/Cart.java": `
package a;
public class Cart extends Base { int size; Cart size() {} void add(int one) {} }`,
        "b/Main.java": `
package b;
import a.*;
import java.util.List;
import static a.Base.check;
class Main {
  Cart cart;
  void run(List<Cart> carts) {
    cart.add(); // =>> a.Base.add
    cart.size().add(1); // =>> a.Cart.size =>> a.Cart.add
    carts.add(cart);
    carts.get(0).add(1); // =>> a.Cart.add
    var made = new a.Cart(); // =>> a.Cart
    check(); // =>> a.Base.check
    carts.forEach(Cart::size); // =>> a.Cart.size
    new Base() { void more() { add(); } }; // =>> a.Base =>> a.Base.add
  }
}`,
      },
      subtypes: { Base: ["a.Cart", "b.Main.run.anonymous"] },
    },
  ],
  [
    "a generic result may be a subtype of its bound",
    {
      files: {
        "A.java": `
class Base {}
class Cart extends Base { void refill() {} }
class Main {
  <T extends Base> T find(Class<T> type) {}
  void run() { find(Cart.class).refill(); } // =>> Main.find ~>> Cart.refill
}`,
      },
    },
  ],
])("%s", (_title, example) => check(example));
