import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "definitions have a kind, a signature and a doc comment",
    {
      files: {
        "Cart.php": `
<?php
namespace Shop\\Core;
/** Holds items. */
final class Cart {
  const LIMIT = 3;
  private int $size;
  public function __construct(private Store $store) {}
  public function add(string $item): void {}
}`,
      },
      symbols: [
        "namespace Shop.Core",
        "class Shop.Core.Cart",
        "constant Shop.Core.Cart.LIMIT",
        "field Shop.Core.Cart.size",
        "constructor Shop.Core.Cart.__construct",
        "field Shop.Core.Cart.store",
        "method Shop.Core.Cart.add",
      ],
      definitions: {
        "Core\\Cart": { doc: "Holds items." },
        "Cart::add": { signature: "public function add(string $item): void" },
      },
    },
  ],
  [
    "calls follow namespaces, traits and typed properties",
    {
      files: {
        "lib.php": `
<?php
namespace Shop\\Data;
interface Saves { function save(); }
trait Logs { function log() {} }
class Store implements Saves { use Logs; function save() {} static function open(): static {} }
function helper() {}`,
        "app.php": `
<?php
namespace App;
use Shop\\Data\\{Store as Db};
use function Shop\\Data\\helper;
class Cart extends Db {
  function __construct(private Db $db) {}
  function run($other) {
    $this->db?->log(); // =>> Shop.Data.Logs.log
    parent::save(); // =>> Shop.Data.Store.save
    Db::open()->log(); // =>> Shop.Data.Store.open =>> Shop.Data.Logs.log
    $made = new \\Shop\\Data\\Store(); // =>> Shop.Data.Store
    helper(); // =>> Shop.Data.helper
    $other->log(); // ~>> Shop.Data.Logs.log
    log(1);
  }
}`,
      },
      subtypes: { Saves: ["Shop.Data.Store", "App.Cart"] },
    },
  ],
  [
    "a trait's method comes before an interface's",
    {
      files: {
        "a.php": `<?php
interface Logs { function log(); }
trait Logging { function log() {} }
class Cart implements Logs { use Logging; }
function run(Cart $cart) { $cart->log(); } // =>> Logging.log`,
      },
    },
  ],
])("%s", (_title, example) => check(example));
