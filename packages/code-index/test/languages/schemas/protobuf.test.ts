import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "messages, fields and methods lie in their package",
    {
      files: {
        "basket.proto": `
syntax = "proto3";
package shop.v1;
// Holds items.
service Basket { rpc Update(stream Request) returns (Request) {} }
message Request { repeated Item items = 1; message Item {} oneof kind { int32 count = 2; } }
enum Mode { FAST = 0; }`,
      },
      symbols: [
        "namespace shop.v1",
        "service shop.v1.Basket",
        "method shop.v1.Basket.Update",
        "message shop.v1.Request",
        "field shop.v1.Request.items",
        "message shop.v1.Request.Item",
        "field shop.v1.Request.count",
        "enum shop.v1.Mode",
        "constant shop.v1.Mode.FAST",
      ],
      definitions: {
        Basket: { doc: "Holds items." },
        Update: { signature: "rpc Update(stream Request) returns (Request)" },
      },
    },
  ],
])("%s", (_title, example) => check(example));
