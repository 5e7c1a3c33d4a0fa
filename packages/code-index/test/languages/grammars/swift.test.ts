import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "an extension's members and protocols are its type's",
    {
      files: {
        "Cart.swift": `
/// Holds items.
struct Cart {
  init(size: Int) {}
  var size = 0, limit = 1
}
protocol Pay { func pay() }
enum Mode { case fast, slow }`,
        "Pay.swift": `
extension Cart: Pay {
  #if os(iOS)
  func pay() {}
  #endif
}`,
      },
      symbols: [
        "struct Cart",
        "constructor Cart.init",
        "property Cart.size",
        "property Cart.limit",
        "interface Pay",
        "method Pay.pay",
        "enum Mode",
        "constant Mode.fast",
        "constant Mode.slow",
        "impl Cart",
        "method Cart.pay",
      ],
      definitions: { Cart: { kind: "struct", doc: "Holds items." } },
      subtypes: { Pay: ["Cart"], "Pay.pay": ["Cart.pay"] },
    },
  ],
  [
    "calls follow optionals, closures, operators and extensions",
    {
      files: {
        "Cart.swift": `
class Cart {
  func add(_ one: Int) -> Self { self }
  static func sample() -> Cart { Cart() } // =>> Cart
}
extension Cart {
  func add(all: Int, done: () -> Void) {
    add(1) // =>> Cart.add
  }
  func count() -> Int { 0 }
}
extension String {
  func slug() {}
}`,
        "Main.swift": `
func run(maybe: Cart?, carts: [Cart], title: String) {
  guard let cart = maybe else { return }
  cart.add(1).add(all: 2) { } // =>> Cart.add
  let sum = 1 + cart.count() // =>> Cart.count
  carts.forEach { $0.count() } // =>> Cart.count
  carts[0].count() // =>> Cart.count
  title.slug() // =>> String.slug
  run(maybe: .sample(), carts: [], title: "") // =>> run ~>> Cart.sample
}`,
      },
    },
  ],
  [
    "a binding reads its property",
    {
      files: {
        "A.swift": `
struct Page {
  @State var isOn = false
  func body() { Toggle("a", isOn: $isOn) } // =>> Page.isOn
}`,
      },
    },
  ],
])("%s", (_title, example) => check(example));
