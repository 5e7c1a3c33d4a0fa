import { sharedDepth } from "../languages/path-index.ts";

const ASIDE =
  /(?:^|\/)(?:tests?|specs?|__tests__|examples?|samples?|bench\w*|docs?|vendor|third_party)\/|(?:^|[/._-])(?:test|spec)s?[._-]|[a-z]Tests?[./]/;

/** Tests, examples and vendored code. */
export const isAside = (path: string) => ASIDE.test(path);

export function nearestFirst(paths: readonly string[], near: string): string[] {
  return paths
    .map((path) => ({ path, rank: path === near ? 1000 : 2 * sharedDepth(path, near) - (isAside(path) ? 1 : 0) }))
    .sort((a, b) => b.rank - a.rank || (a.path < b.path ? -1 : 1))
    .map(({ path }) => path);
}
