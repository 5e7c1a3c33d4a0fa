import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "definitions have a kind, a signature and a doc comment",
    {
      files: {
        "cart.dart": `
/// Holds items.
class Cart extends Base with Log implements Pay {
  Cart(this.size);
  Cart.empty();
  final int size;
  bool get isEmpty => size == 0; // =>> Cart.size
  Future<void> add(Item item, {int count = 1}) async {}
}
abstract class Pay { void pay(); }
mixin Log {}
enum Mode { fast }
const limit = 3;`,
      },
      symbols: [
        "class Cart",
        "constructor Cart.Cart",
        "constructor Cart.empty",
        "property Cart.size",
        "property Cart.isEmpty",
        "method Cart.add",
        "class Pay",
        "method Pay.pay",
        "trait Log",
        "enum Mode",
        "constant Mode.fast",
        "constant limit",
      ],
      definitions: {
        Cart: { doc: "Holds items." },
        add: { signature: "Future<void> add(Item item, {int count = 1})" },
      },
      subtypes: { Pay: ["Cart"], Log: ["Cart"] },
    },
  ],
  [
    "calls follow exports, prefixes, parts, cascades and extensions",
    {
      files: {
        "shop/lib/shop.dart": `export 'src/cart.dart';`,
        "shop/lib/src/cart.dart": `
import 'tax.dart';
part 'bill.dart';
class Cart {
  Cart add(int one) => this;
}
extension Refill on Cart {
  void refill() => add(1); // =>> Cart.add
}`,
        "shop/lib/src/tax.dart": `void vat() {}`,
        "shop/lib/src/bill.dart": `
part of 'cart.dart';
void bill(Cart cart) {
  cart.add(1); // =>> Cart.add
  vat(); // =>> vat
}`,
        "app/main.dart": `
import 'package:shop/shop.dart' as shop;
import 'package:shop/shop.dart';
void main(List<Cart> carts) {
  final cart = shop.Cart(); // =>> Cart
  cart.add(1).refill(); // =>> Cart.add =>> Refill.refill
  cart
    ..add(1) // =>> Cart.add
    ..refill(); // =>> Refill.refill
  for (final one in carts) bill(one); // =>> bill
  vat();
}`,
      },
    },
  ],
  [
    "a named constructor has its own callers, and an alias makes its type",
    {
      files: {
        "a.dart": `
class User {
  User(String name);
  User.guest() : this('guest');
}
typedef Person = User;
class Admin extends User {
  Admin() : super.guest(); // =>> User.guest
}
void run() {
  User('a'); // =>> User
  Person('a'); // =>> User =>> Person
}`,
      },
      definitions: { "User.guest": { line: 4 } },
    },
  ],
])("%s", (_title, example) => check(example));
