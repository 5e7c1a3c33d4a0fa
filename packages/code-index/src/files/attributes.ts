import { posix } from "node:path";
import picomatch from "picomatch";

const ATTRIBUTES_FILE = ".gitattributes";
const LINE = /^\s*(?:"((?:[^"\\]|\\.)*)"|([^#!\s]\S*))\s+(.*)/;
const SETTING = /^([-!]?)linguist-(generated|vendored)(?:=(.*))?$/;

interface Rule {
  attribute: string;
  /** Undefined where `!attribute` takes back what earlier lines said. */
  value: boolean | undefined;
  matches(path: string): boolean;
}

export function isAttributesFile(path: string): boolean {
  return posix.basename(path) === ATTRIBUTES_FILE;
}

/**
 * Whether `.gitattributes` files, given by their paths, call a file `linguist-generated` or `linguist-vendored`. False
 * means that they deny it, and undefined that they do not say. Git can tell this of a commit only since 2.40.
 */
export function generatedByAttributes(texts: ReadonlyMap<string, string>): (path: string) => boolean | undefined {
  // A later line overrules an earlier one, and a deeper file overrules the ones above it.
  const outermostFirst = [...texts].sort(([a], [b]) => a.length - b.length);
  const rules = outermostFirst.flatMap(([file, text]) => {
    const folder = file.slice(0, -ATTRIBUTES_FILE.length);
    return text.split(/\r?\n/).flatMap((line) => rulesOf(line, folder));
  });
  return (path) => {
    const valueFor = (attribute: string) =>
      rules.findLast((rule) => rule.attribute === attribute && rule.matches(path))?.value;
    const generated = valueFor("generated");
    const vendored = valueFor("vendored");
    if (generated || vendored) return true;
    return generated ?? vendored;
  };
}

function rulesOf(line: string, folder: string): Rule[] {
  const [, quoted, plain, settings = ""] = LINE.exec(line) ?? [];
  const pattern = quoted?.replace(/\\(["\\])/g, "$1") ?? plain;
  if (!pattern) return [];
  return settings.split(/\s+/).flatMap((setting) => {
    const [, sign, attribute, text] = SETTING.exec(setting) ?? [];
    if (!attribute) return [];
    const value = sign === "!" ? undefined : sign === "" && text !== "false";
    return [{ attribute, value, matches: matcherOf(pattern, folder) }];
  });
}

/** Unlike in an ignore file, a pattern that matches a folder says nothing of the files in it. */
function matcherOf(pattern: string, folder: string): (path: string) => boolean {
  const anchored = pattern.includes("/") ? pattern.replace(/^\//, "") : `**/${pattern}`;
  if (anchored === "") return () => false;
  // Git knows neither groups nor alternatives, and its `a/**` does not match `a` itself.
  const glob = anchored.replace(/[()|{}]/g, "\\$&").replace(/\/\*\*$/, "/**/*");
  const isMatch = picomatch(glob, { dot: true, noextglob: true, nonegate: true, posix: true });
  return (path) => path.startsWith(folder) && isMatch(path.slice(folder.length));
}
