import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "definitions have a kind, a signature and a doc comment",
    {
      files: {
        "cart.rb": `
module Shop
  # Holds items.
  class Cart
    LIMIT = 3
    attr_reader :size
    def initialize; @size = 0; end
    def self.build(size = 1)
    end
  end
end`,
      },
      symbols: [
        "module Shop",
        "class Shop.Cart",
        "constant Shop.Cart.LIMIT",
        "property Shop.Cart.size",
        "constructor Shop.Cart.initialize",
        "field Shop.Cart.@size",
        "method Shop.Cart.build",
      ],
      definitions: { "Shop::Cart": { doc: "Holds items." }, build: { signature: "def self.build(size = 1)" } },
    },
  ],
  [
    "calls follow nesting, mixins, reopened classes and instance variables",
    {
      files: {
        "a.rb": `
module Shop
  module Priced; def price; end; end
  class Store; def save!; end; def empty?; end; end
  class Base; def run; end; end
end`,
        "b.rb": `
module Shop
  class Cart < Base
    include Priced
    def initialize; @store = Store.new; end # =>> Shop.Store
    def run(other)
      price # =>> Shop.Priced.price
      @store.save! # =>> Shop.Store.save!
      super # =>> Shop.Base.run
      other.save! # ~>> Shop.Store.save!
      extra = 1
      extra
    end
  end
end`,
        "c.rb": `
class Shop::Cart
  def extra; price; end # =>> Shop.Priced.price
end
Shop::Cart.new.extra # =>> Shop.Cart =>> Shop.Cart.extra`,
      },
      definitions: { "Store#empty": { name: "empty?" } },
      subtypes: { Priced: ["Shop.Cart"] },
    },
  ],
])("%s", (_title, example) => check(example));
