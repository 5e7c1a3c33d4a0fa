import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "models have fields",
    {
      files: {
        "schema.prisma": `
/// A text.
model Article {
  id Int @id
  tags Tag[]
}
enum Role {
  ADMIN
}`,
      },
      symbols: ["model Article", "field Article.id", "field Article.tags", "enum Role", "constant Role.ADMIN"],
      definitions: { Article: { doc: "A text." } },
    },
  ],
])("%s", (_title, example) => check(example));
