import { test } from "vitest";
import { type Case, check } from "../languages/check.ts";

test.each<[string, Case["files"]]>([
  [
    "a constant, a property or an export can be another name for a function",
    {
      "rate.ts": "export function rateOf(net) {}",
      "facade.ts": `import { rateOf } from "./rate";
export const rated = rateOf;
export const again = rated;
export const prices = { rate: rateOf };`,
      "use.ts": `import { again, prices, rated as mine } from "./facade";
mine(1); // =>> rateOf =>> rated
again(1); // =>> rateOf =>> again
prices.rate(1); // ~>> rateOf =>> prices.rate`,
    },
  ],
  [
    "a local can be another name for a function, but a parameter is not its type",
    {
      "a.ts": `function first() {}
function second() {}
class Maker {}
function run(flag, make: Maker, given) {
  const chosen = flag ? first : second;
  chosen(); // ~>> first ~>> second
  make();
  given();
}`,
    },
  ],
  [
    "what a hook returns is followed through destructuring",
    {
      "hook.ts": `export function useBasket() {
  function empty() {}
  return { empty, fill() {} };
}`,
      "page.ts": `import { useBasket } from "./hook";
export function page() {
  const { fill: add } = useBasket(); // =>> useBasket
  add(); // =>> useBasket.fill
  const { empty } = useBasket(); // =>> useBasket
  empty(); // =>> useBasket.empty
}`,
    },
  ],
  [
    "a store's actions and a component's props are matched by name",
    {
      "store.ts": `import { create } from "zustand";
export const useShop = create((set) => ({ restock: () => set({}) }));`,
      "page.ts": `import { useShop } from "./store";
export function whole() {
  const { restock } = useShop(); // =>> useShop
  restock(); // ~>> useShop.restock
}
export function selected() {
  const restock = useShop((state) => state.restock); // =>> useShop
  restock(); // ~>> useShop.restock
}
export function given({ restock }) {
  restock(); // ~>> useShop.restock
}`,
    },
  ],
  [
    "a call of a wrapper is likely a call of what it wraps",
    {
      "card.tsx": `import { debounce, forwardRef, memo } from "elsewhere";
function store() {}
function Tile() {}
export const storeSoon = debounce(store, 100);
export const bound = store.bind(null);
export default memo(forwardRef(Tile));`,
      "page.tsx": `import Card, { bound, storeSoon } from "./card";
storeSoon(); // ~>> store =>> storeSoon
bound(); // ~>> store =>> bound
const page = <Card />; // ~>> Tile =>> default`,
    },
  ],
  [
    "a function that is the whole of a CommonJS module is called by any name",
    {
      "lib/mail.js": "module.exports = function deliver() {};",
      "app.js": `const post = require("./lib/mail");
post(); // =>> deliver
require("./lib/mail")(); // =>> deliver`,
    },
  ],
  [
    "the paths of a tsconfig are followed, also from a config that it extends",
    {
      "tsconfig.base.json": `{ // Shared.
  "compilerOptions": { "baseUrl": "back", "paths": { "#sql": ["data/link.ts"], "%/*": ["none/*", "tools/*"], }, },
}`,
      "jobs/tsconfig.json": '{ "extends": "../tsconfig.base", "references": [{ "path": "." }] }',
      "back/data/link.ts": "export default function dial() {}",
      "back/tools/time.ts": "export function today() {}",
      "other/tools/time.ts": "export function today() {}\nexport function never() {}",
      "back/mail.ts": "export function send() {}",
      "jobs/run.ts": `import open from "#sql";
import { today } from "%/time";
import { send } from "mail";
open(); // =>> dial
today(); // =>> today
send(); // =>> send`,
    },
  ],
  [
    "Python has aliases, partial functions and dependencies",
    {
      "rate.py": `from functools import partial
def rate_of(net): pass
rated = rate_of
half = partial(rate_of, 2)`,
      "use.py": `from fastapi import Depends
from rate import half, rate_of, rated
def route(rate = Depends(rate_of)): # =>> rate_of
    rated(1) # ~>> rate_of =>> rated
    half() # ~>> rate_of =>> half
    mine = rate_of
    mine(1) # =>> rate_of`,
    },
  ],
  [
    "Go has variables that hold functions",
    {
      "shop/a.go": `package shop
func rateOf() {}
var Rated = rateOf
func run() {
  Rated() // ~>> shop.rateOf =>> shop.Rated
  mine := rateOf
  mine() // =>> shop.rateOf
}`,
    },
  ],
  [
    "Ruby names methods by symbols",
    {
      "posts.rb": `class Posts
  before_action :find_post, only: [:show] # =>> Posts.find_post
  validates :title, if: :public? # =>> Posts.public?
  rescue_from KeyError, with: :missing # =>> Posts.missing
  alias_method :fetch, :find_post # =>> Posts.find_post
  def show(all)
    send(:missing) # =>> Posts.missing
    all.map(&:headline) # ~>> Posts.headline
    render :show
  end
  def find_post; end
  def public?; end
  def missing; end
  def headline; end
end`,
    },
  ],
  [
    "the members of a C# extension block belong to its class",
    {
      "Lines.cs": `namespace Shop;
public class Order {}
public static class Lines {
  extension(Order order) {
    public int Count() => 1;
    public bool IsEmpty => order.Count() == 0; // =>> Shop.Lines.Count
  }
  extension<T>(List<T> all) where T : class
  {
    public T Second(int skip) => all[1];
  }
  public static int Plain(List<Order> orders) => orders.Second(0).GetHashCode(); // ~>> Shop.Lines.Second
}`,
    },
  ],
])("%s", (_, files) => check({ files }));
