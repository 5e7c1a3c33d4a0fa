import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "definitions have a kind, a signature and a doc comment",
    {
      files: {
        "Cart.kt": `
package shop
/** Holds items. */
class Cart
private constructor(val size: Int, limit: Int) : Pay by wallet {
  constructor() : this(0, 1)
  fun \`adds twice\`(item: Item = none): Cart = this
  companion object { fun empty() = 0 }
}
interface Pay { fun pay() }
enum class Mode { FAST }
typealias Carts = List<Cart>
val LIMIT = 3`,
      },
      symbols: [
        "namespace shop",
        "class shop.Cart",
        "property shop.Cart.size",
        "constructor shop.Cart.Cart",
        "method shop.Cart.adds twice",
        "method shop.Cart.empty",
        "interface shop.Pay",
        "method shop.Pay.pay",
        "enum shop.Mode",
        "constant shop.Mode.FAST",
        "type shop.Carts",
        "constant shop.LIMIT",
      ],
      definitions: { Cart: { doc: "Holds items." }, empty: { signature: "fun empty()" } },
      subtypes: { Pay: ["shop.Cart"] },
    },
  ],
  [
    "calls follow imports, extensions, blocks with a receiver and smart casts",
    {
      files: {
        "a/Cart.kt": `
package a
open class Base
class Cart : Base() {
  fun add(one: Int, two: Int = 0): Cart = this
  infix fun join(other: Cart) {}
  companion object {
    fun of() = Cart() // =>> a.Cart
  }
}
class Bill {
  fun add(one: Int) {}
}
fun Cart.refill() {
  add(1) // =>> a.Cart.add
}
fun bill(fill: Bill.() -> Unit) {}
fun <T> make(size: Int): Cart = Cart() // =>> a.Cart`,
        "b/Main.kt": `
package b
import a.*
import a.bill as newBill
fun run(carts: List<Cart>, base: Base, pair: Pair<Cart, Int>) {
  val cart = Cart.of() // =>> a.Cart.of
  cart.add(1).refill() // =>> a.Cart.add =>> a.refill
  cart join cart // =>> a.Cart.join
  carts.forEach { it.add(1) } // =>> a.Cart.add
  cart.apply {
    add(1) // =>> a.Cart.add
    newBill { // =>> a.bill
      add(2) // =>> a.Bill.add
    }
  }
  with(Bill()) { add(1) } // =>> a.Bill =>> a.Bill.add
  if (base is Cart) base.join(cart) // =>> a.Cart.join
  make<Int>(1) // =>> a.make
  carts.map(Cart::refill) // =>> a.refill
  pair.first.refill() // ~>> a.refill
}`,
      },
    },
  ],
  [
    "Kotlin and Java call each other",
    {
      files: {
        "shop/Carts.kt": `
package shop
class Cart(val total: Int) {
  companion object {
    fun of(till: Till): Int {
      till.open() // =>> shop.Till.open
      return till.balance // =>> shop.Till.getBalance
    }
  }
}
object Prices {
  fun reset() {}
}
fun checkOut() {}`,
        "shop/Taxes.kt": `@file:JvmName("Taxes")
package shop
fun vat() {}`,
        "shop/Till.java": `
package shop;
public class Till {
  public int getBalance() { return 0; }
  public void open() {}
  void use(Cart cart) {
    cart.getTotal(); // =>> shop.Cart.total
    Cart.Companion.of(this); // =>> shop.Cart.of
    Prices.INSTANCE.reset(); // =>> shop.Prices.reset
    CartsKt.checkOut(); // =>> shop.checkOut
    Taxes.vat(); // =>> shop.vat
  }
}`,
      },
    },
  ],
  [
    "a variable may be named like a keyword, and a member hides no extension",
    {
      files: {
        "A.kt": `
package a
fun Socket.isHealthy() {}
class Stream(val socket: Socket) {
  fun isHealthy() {
    val open: Stream
    open = this
    open.close() // =>> a.Stream.close
    socket.isHealthy() // =>> a.isHealthy =>> a.Stream.socket
  }
  fun close() {}
}`,
      },
    },
  ],
  [
    "a property hides the parameter that it is made from, and a block's receiver may not be what is meant",
    {
      files: {
        "A.kt": `
class Wrapper { fun flushAll() {} }
class Writer(out: Appendable) {
  val out = Wrapper() // =>> Wrapper
  fun emit(text: String) = out.flushAll() // =>> Writer.out =>> Wrapper.flushAll
}
fun build(fill: Writer.() -> Unit) {}
class Spec {
  fun emit(writer: Writer) {}
  fun text() = build { emit("a") } // =>> build =>> Writer.emit ~>> Spec.emit
}`,
      },
    },
  ],
  [
    "a function keeps its callers under another name, and a string reads a property",
    {
      files: {
        "a/A.kt": `
package a
class Money(val cents: Int) {
  fun text() = "Only $cents" // =>> a.Money.cents
}
typealias Cash = Money
fun Money.doubled() {}
@JvmName("toEuros") fun euros() {}`,
        "b/B.kt": `
package b
import a.Cash
import a.doubled as twice
fun run() = Cash(3).twice() // =>> a.Cash =>> a.Money =>> a.doubled`,
        "a/C.java": `
package a;
class C { void run() { AKt.toEuros(); } } // =>> a.euros =>> a.toEuros`,
      },
      definitions: { "Money.doubled": { line: 7 } },
    },
  ],
])("%s", (_title, example) => check(example));
