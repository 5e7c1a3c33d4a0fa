import { posix } from "node:path";
import { filesAbove, textOfFile } from "../../project-files.ts";
import { anyOf, byFile, byLine, type ChosenFile, type Run, type Runner } from "./runner.ts";

/** A title that is made at run time, or whose text differs from its source, matches no pattern made from that source. */
const IS_COMPUTED = /[%$\\]|^$/;

function byTitle(flag: string, needsGroups = false): Run["select"] {
  return (files: ChosenFile[]) => {
    const titles = files.flatMap(({ tests }) =>
      tests.flatMap(({ name, groups = [] }) => (needsGroups ? [name, ...groups] : [name])),
    );
    const paths = files.map(({ path }) => path);
    if (files.every(({ isWhole }) => isWhole) || titles.some((title) => IS_COMPUTED.test(title))) return paths;
    return [`${flag}=${anyOf(titles)}`, ...paths];
  };
}

/** By the module that a test imports, or that its package depends on. */
const RUNNERS: Record<string, Omit<Run, "folder">> = {
  vitest: { program: ["npx", "vitest", "run"], select: byTitle("--testNamePattern") },
  jest: { program: ["npx", "jest"], select: byTitle("--testNamePattern") },
  "@jest/globals": { program: ["npx", "jest"], select: byTitle("--testNamePattern") },
  mocha: { program: ["npx", "mocha"], select: byTitle("--grep") },
  jasmine: { program: ["npx", "jasmine"], select: byTitle("--filter") },
  ava: { program: ["npx", "ava"], select: byFile },
  "@playwright/test": { program: ["npx", "playwright", "test"], select: byLine },
  // It skips a subtest unless the test around it matches too.
  "node:test": { program: ["node", "--test"], select: byTitle("--test-name-pattern", true) },
  "bun:test": { program: ["bun", "test"], select: byTitle("--test-name-pattern") },
};

export const javascript: Runner = async (path, session) => {
  const imports = (await session.facts([path])).get(path)?.imports ?? [];
  const imported = Object.keys(RUNNERS).find((name) => imports.some(({ module }) => module === name));
  const manifests = filesAbove(path, ["package.json"], session);
  for (const manifest of manifests) {
    const text = await textOfFile(manifest, session);
    const name = (imported ? [imported] : Object.keys(RUNNERS)).find((one) => text.includes(`"${one}"`));
    const runner = name && RUNNERS[name];
    if (runner) return { folder: posix.dirname(manifest), ...runner };
  }
  const runner = imported && RUNNERS[imported];
  return runner ? { folder: posix.dirname(manifests[0] ?? "."), ...runner } : undefined;
};
