import { escapeRegExp } from "@docent/common/text";

/** A test for `*` and `?` globs. */
export function globMatcher(globs: readonly string[]): (text: string) => boolean {
  const patterns = globs.map((glob) =>
    escapeRegExp(glob)
      .replace(/(\\\*)+/g, ".*")
      .replaceAll("\\?", "."),
  );
  const expression = new RegExp(`^(?:${patterns.join("|")})$`, "s");
  return (text) => globs.length > 0 && expression.test(text);
}
