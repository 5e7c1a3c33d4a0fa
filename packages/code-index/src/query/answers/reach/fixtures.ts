import { posix } from "node:path";
import type { CodeSymbol } from "../../../languages/facts.ts";
import { findName, wholeName } from "../links/find-name.ts";
import type { Question } from "../question.ts";
import { isCallable, spotAt } from "./spot.ts";
import type { Link, Step } from "./step.ts";
import { isTestFile } from "./test-files.ts";

/** The tests and fixtures that ask pytest for a fixture: by a parameter of its name, or by that name in a string. */
export async function findFixtureUsers(fixture: Step, name: string, question: Question): Promise<Link[]> {
  const { session } = question;
  const canSee = whoCanSee(fixture.path);
  const scope = session.scopeOf({ text: fixture.path, has: canSee });
  const matches = await findName(name, wholeName(name), scope, question, canSee);
  const facts = await session.facts([...new Set(matches.map(({ file }) => file))]);
  const inString = new RegExp(`\\b(?:usefixtures|getfixturevalue|lazy_fixture|lf)\\(.*["']${name}["']`);
  const links: Link[] = [];
  for (const { file, line } of matches) {
    const ofFile = facts.get(file);
    if (!ofFile) continue;
    const lines = await session.lines(file);
    const spot = spotAt(file, ofFile, line);
    const symbol = spot.definition?.symbol;
    if (!inString.test(lines[line - 1] ?? "") && !(symbol && takes(symbol, name, lines))) continue;
    // A fixture of that name in the user's own file comes first.
    const isHidden = file !== fixture.path && ofFile.symbols.some((one) => one.name === name && isCallable(one));
    const certainty = isHidden ? "name" : "resolved";
    links.push({ spot, line, verb: "takes the fixture", toward: fixture, certainty });
  }
  return links;
}

/** A test module keeps its fixtures, a conftest.py offers them to its folder, and any other file is a plug-in. */
function whoCanSee(home: string): (path: string) => boolean {
  const name = posix.basename(home);
  if (/^test_|_test\.py$/.test(name)) return (path) => path === home;
  const folder = name === "conftest.py" ? home.slice(0, -name.length) : "";
  return (path) => path.endsWith(".py") && path.startsWith(folder) && (path === home || isTestFile(path));
}

/** A signature in the facts may be cut short, so the parameters are read from the lines. */
function takes(symbol: CodeSymbol, parameter: string, lines: string[]): boolean {
  if (!isCallable(symbol)) return false;
  const code = lines.slice(symbol.line - 1, symbol.end).map((line) => line.replace(/#.*/, ""));
  const [head = ""] = code.join("\n").split(/\)\s*(?:->[^:\n]*)?:/, 1);
  return new RegExp(`[(,]\\s*${parameter}\\s*(?:[,:]|$)`).test(head);
}
