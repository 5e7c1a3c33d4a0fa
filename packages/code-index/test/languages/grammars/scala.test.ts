import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "definitions lie in their packages",
    {
      files: {
        "Cart.scala": `
package shop
package core
/** Holds items. */
case class Cart(size: Int) extends Pay {
  def add(item: Item)(implicit log: Log): Cart = {
    val local = 1
    this
  }
}
trait Pay
enum Mode { case Fast }`,
      },
      symbols: [
        "namespace shop",
        "namespace shop.core",
        "class shop.core.Cart",
        "property shop.core.Cart.size",
        "method shop.core.Cart.add",
        "trait shop.core.Pay",
        "enum shop.core.Mode",
        "constant shop.core.Mode.Fast",
      ],
      definitions: { Cart: { doc: "Holds items." } },
      subtypes: { Pay: ["shop.core.Cart"] },
    },
  ],
  [
    "calls need no brackets or dot, and reach companions, extensions and Java",
    {
      files: {
        "a/Cart.scala": `
package a
class Cart {
  def add(one: Int): Cart = this
  def emptied: Cart = this
}
object Cart {
  def of() = new Cart // =>> a.Cart
}
object Extras {
  implicit class Rich(cart: Cart) {
    def refill(): Unit = ()
  }
  extension (cart: Cart)
    def weigh(): Int = 1
}`,
        "a/Till.java": `
package a;
public class Till {
  public void open(Cart cart) { cart.add(1); } // =>> a.Cart.add
}`,
        "b/Main.scala": `
package b
import a.{Cart => Basket, Till}
import a.Extras._
object Main {
  def run(carts: List[Basket], till: Till) = {
    val cart = Basket.of() // =>> a.Cart.of
    cart.emptied.add(1) // =>> a.Cart.emptied =>> a.Cart.add
    cart add 2 // =>> a.Cart.add
    cart.refill() // =>> a.Extras.Rich.refill
    cart.weigh() // =>> a.Extras.weigh
    for (one <- carts) one.add(1) // =>> a.Cart.add
    carts.map(_.emptied) // ~>> a.Cart.emptied
    till.open(cart) // =>> a.Till.open
  }
}`,
      },
    },
  ],
  [
    "an import may start from a name in scope",
    {
      files: {
        "A.scala": `
package shop.text
object Words { def slug(text: String) = text }
class Page {
  import Words.slug
  def title = slug("a") // =>> shop.text.Words.slug
}`,
      },
    },
  ],
  [
    "an export passes a method on",
    {
      files: {
        "A.scala": `
package a
object Impl { def helper(one: Int) = one }
object Api {
  export Impl.{helper as assist}
}
def run = Api.assist(1) // =>> a.Api.assist ~>> a.Impl.helper`,
      },
    },
  ],
])("%s", (_title, example) => check(example));
