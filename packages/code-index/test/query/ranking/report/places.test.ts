import { expect, it } from "vitest";
import { placesIn } from "../../../../src/query/ranking/report/places.ts";

const PATHS = [
  "app/[id]/page.tsx",
  "backend/shop/cart.py",
  "backend/shop/json/decoder.py",
  "index.js",
  "lib/router.js",
  "lib/shop/cart.rb",
  "src/Cart.php",
  "src/Orders/Order.cs",
  "src/main/java/com/shop/a/Cart.java",
  "src/main/java/com/shop/b/Cart.java",
  "store/cart.go",
  "web/index.js",
];

it.each([
  ['  File "/srv/shop/cart.py", line 12, in add', "backend/shop/cart.py:12"],
  ['  File "/usr/lib/python3/site-packages/shop/cart.py", line 12, in add', "backend/shop/cart.py:12"],
  ["    at handle (/app/lib/router.js:7:11)", "lib/router.js:7"],
  ["    at file:///app/web/index.js:7:11", "web/index.js:7"],
  ["    at main (/app/index.js:7:11)", "index.js:7"],
  ["    at handle (/app/node_modules/shop/lib/router.js:7:11)", "lib/router.js:7"],
  ["    at Page (webpack-internal:///./app/[id]/page.tsx:9:3)", "app/[id]/page.tsx:9"],
  ["\tat com.shop.b.Cart$Line.<init>(Cart.java:31)", "src/main/java/com/shop/b/Cart.java:31"],
  ["   at Shop.Order.Pay() in C:\\work\\src\\Orders\\Order.cs:line 182", "src/Orders/Order.cs:182"],
  ["\tfrom /var/gems/shop-3.1.0/lib/shop/cart.rb:5:in `add'", "lib/shop/cart.rb:5"],
  ["#0 /var/www/src/Cart.php(44): Cart->add()", "src/Cart.php:44"],
  ["Fatal error: in /var/www/src/Cart.php on line 44", "src/Cart.php:44"],
  ["\t/home/a/go/pkg/mod/example.com/a/shop@v1.2.0/store/cart.go:20 +0x1d", "store/cart.go:20"],
  ["See https://example.com/a/shop/blob/main/lib/router.js#L30", "lib/router.js:30"],
  ["It is in cart.py.", "backend/shop/cart.py:undefined"],
])("finds the file in %s", (text, place) => {
  expect(placesIn(text, PATHS, "shop").map(({ path, line }) => `${path}:${line}`)).toEqual([place]);
});

it.each([
  ["another package's file at the same path", "    at handle (/app/node_modules/express/lib/router.js:7:11)"],
  ["a namesake in another folder", '  File "/srv/other/cart.py", line 12, in add'],
  ["a namesake in another JVM package", "\tat org.other.Cart.add(Cart.java:31)"],
  ["a name that several files have", "It is in Cart.java"],
  ["a module of the runtime's", "    at run (node:internal/main/router.js:7:11)"],
])("passes over %s", (_, text) => {
  expect(placesIn(text, PATHS, "shop")).toEqual([]);
});
