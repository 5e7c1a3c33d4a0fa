import fc from "fast-check";

const PIECES = [
  ..."class def fn func function impl namespace package module import from use using export default const struct".split(
    " ",
  ),
  ..."interface type enum end return new this self super a b A B é 😀 1 __proto__ constructor $a @a".split(" "),
  ..."{ } ( ) [ ] < > . , ; : :: -> => = * | \" ' # // /* */ ``` --- <?php #if #else #endif".split(" "),
  ...["\n", "\n", "\n", "\n    ", "\r\n", "a.b(c)", "class A {", "def f(a):\n  ", "void f() {", "x".repeat(300)],
];

/** Text that is almost, but seldom quite, source code in some language. */
export const soup = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 80, size: "max" })
  .map((pieces) => pieces.join(" "));
