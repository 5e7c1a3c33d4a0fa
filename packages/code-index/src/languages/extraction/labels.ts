import { wordSet } from "../expressions.ts";
import type { Label } from "../facts.ts";
import type { SyntaxNode } from "../syntax/node.ts";

const MAX_TITLE = 120;
const TITLE = /^[@$]?(["'`])(.+)\1$/s;
const HTTP_METHOD = /^(?:map)?(get|post|put|patch|delete|head|options)$/i;
const TESTS = wordSet("it test specify describe context scenario suite only skip Run testWidgets");

/** Names the code that is handed to a call such as `app.get("/cart", …)` or `it("adds", …)`, which has no name itself. */
export function labelOf(
  callee: string,
  firstArgument: SyntaxNode | undefined,
): Omit<Label, "start" | "end"> | undefined {
  const literal = firstArgument?.type === "argument_list" ? firstArgument.first : firstArgument;
  if (!literal?.type.match(/string|^argument$/)) return undefined;
  const title = TITLE.exec(literal.text)?.[2]?.replace(/\s+/g, " ").slice(0, MAX_TITLE);
  if (title === undefined) return undefined;
  const method = HTTP_METHOD.exec(callee)?.[1];
  if (title.startsWith("/")) return { kind: "route", title: method ? `${method.toUpperCase()} ${title}` : title };
  // A table of tests, as in `it.each(rows)("adds", …)`, is a call with no name.
  if (TESTS.has(callee) || callee === "") return { kind: "test", title };
  return { kind: "handler", title: `${callee} ${title}` };
}
