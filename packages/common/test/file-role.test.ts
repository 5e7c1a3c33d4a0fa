import { expect, test } from "vitest";
import { roleOf } from "../src/file-role.ts";

const paths = {
  source: `src/external/stripe.ts adapter/out/OrderRepo.java src/spec/parser.ts src/latest.ts lib/contest/inspect.py
    src/main/java/com/example/demo/App.java src/main/java/org/shop/samples/port/out/Orders.java src/com/example/App.java
    src/main/kotlin/poet/TypeSpec.kt src/commonMain/kotlin/shop/test/Rule.kt src/main/scala/shop/TaskSpec.scala
    pkg/pod_spec.go spec/openapi.yaml api.spec.json src/vendor/vendor.service.ts lib/shop/deps/graph.ex src/docs/route.ts
    Sources/Shop/Cart.swift lib/cart.dart lua/shop/init.lua src/it/messages.ts testing/testing.go`,
  test: `test/app.js src/__tests__/a.ts src/a.test.tsx src/a.spec.ts src/app.e2e-spec.ts types/a.test-d.ts a_test.go
    pkg/testdata/a.json test_cart.py shop/tests.py conftest.py spec/models/cart_spec.rb spec/support/login.rb
    src/test/java/com/example/CartTest.java src/com/example/CartTest.java tests/Shop.UnitTests/Cart.cs Shop.Test/Cart.cs
    app/src/androidTest/kotlin/Robot.kt shared/src/commonTest/kotlin/Fakes.kt src/testFixtures/kotlin/Carts.kt
    Tests/ShopTests/Cart.swift ShopUITests/Launch.swift integration_test/app.dart test_driver/main.dart cart_test.dart
    src/it/scala/Db.scala core/CartSpec.scala core/CartSuite.scala lib/cart_test.exs lua/cart_spec.lua
    examples/shop/test/a.js`,
  example: `examples/a.js example/lib/main.dart benches/sort.rs docs_src/a.py samples/shop/src/main/java/shop/App.java`,
  vendored: `vendor/x/a.go vendor/x/a_test.go src/third_party/z.c pip/_vendor/six.py deps/plug/lib/plug.ex Pods/A/a.swift
    external/zlib/src/inflate.c lua_modules/a.lua`,
  built: "dist/a.js packages/a/out/a.js _build/dev/a.ex",
  docs: "docs/conf.py doc/guide.md",
};

test.each(Object.entries(paths))("the role of each of these files is %s", (role, list) => {
  expect(list.split(/\s+/).filter((path) => roleOf(path) !== role)).toEqual([]);
});
