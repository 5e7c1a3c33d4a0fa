import { type FileRole, roleOf } from "@docent/common/file-role";
import { isSourceFile } from "../../repositories/inspect.ts";
import { FACTORS } from "./weights.ts";

interface Role {
  path: FileRole | RegExp;
  weight: number;
  /** A query with such a word wants these files. */
  asked: RegExp;
}

/** Files that mention what the product does without being where it is done. */
const ROLES: Role[] = [
  { path: "test", weight: 0.35, asked: /\b(tests?|tested|specs?|fixtures?|mocks?)\b/i },
  { path: "example", weight: 0.45, asked: /\b(examples?|samples?|demos?|benchmarks?)\b/i },
  { path: "vendored", weight: 0.5, asked: /\b(vendor\w*|third.party)\b/i },
  {
    path: /(^|\/)_?(legacy|deprecated|compat|old)(\/|\.\w+$)/i,
    weight: 0.7,
    asked: /\b(legacy|deprecat\w+|compat\w*)\b/i,
  },
  { path: "built", weight: 0.5, asked: /\bdist\b/i },
  { path: /\.d\.[cm]?ts$|\.pyi$/, weight: 0.7, asked: /\b(typings?|declarations?|stubs?)\b/i },
  {
    path: /(^|\/)(change(log|s)|history|news|licen[sc]e|authors|notice)(\.(md|rst|txt))?$/i,
    weight: 0.6,
    asked: /\b(changelog|licen[sc]e|release)/i,
  },
];
const NOT_SOURCE = {
  weight: 0.5,
  asked: /\b(readme|docs?|documentation|guide|ya?ml|json file|toml|dockerfile|makefile|workflow)\b/i,
};

const VERSION_FOLDER = /^(.*?(?:^|\/))v(\d+)\//;
const MAX_REMEMBERED = 200_000;

interface Traits {
  roles: Omit<Role, "path">[];
  version: { parent: string; number: number } | undefined;
}

const remembered = new Map<string, Traits>();
const newestVersions = new WeakMap<readonly string[], Map<string, number>>();

function traitsOf(path: string): Traits {
  const known = remembered.get(path);
  if (known) return known;
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  const [, parent, number] = VERSION_FOLDER.exec(path) ?? [];
  const fileRole = roleOf(path);
  const applies = (role: Role) => (role.path instanceof RegExp ? role.path.test(path) : role.path === fileRole);
  const traits = {
    roles: [...ROLES.filter(applies), ...(isSourceFile(path) ? [] : [NOT_SOURCE])],
    version: parent === undefined ? undefined : { parent, number: Number(number) },
  };
  remembered.set(path, traits);
  return traits;
}

/** How likely a file is to be the answer to any question, whatever it says: from 0 to 1. */
export function priorOf(path: string): number {
  return traitsOf(path).roles.reduce((prior, { weight }) => prior * weight, 1);
}

/** The same for one query, which may ask for tests, examples or an older version. */
export function priorsFor(query: string, paths: readonly string[]): (path: string) => number {
  const wanted = new Set([...ROLES, NOT_SOURCE].filter(({ asked }) => asked.test(query)));
  const [, askedVersion] = /\bv(\d+)\b/i.exec(query) ?? [];
  return (path) => {
    const { roles, version } = traitsOf(path);
    const isOther = version && version.number !== Number(askedVersion ?? newestIn(paths).get(version.parent));
    return roles.reduce(
      (prior, role) => (wanted.has(role) ? prior : prior * role.weight),
      isOther ? FACTORS.otherVersion : 1,
    );
  };
}

function newestIn(paths: readonly string[]): Map<string, number> {
  const known = newestVersions.get(paths);
  if (known) return known;
  const newest = new Map<string, number>();
  for (const { version } of paths.map(traitsOf)) {
    if (version) newest.set(version.parent, Math.max(newest.get(version.parent) ?? 0, version.number));
  }
  newestVersions.set(paths, newest);
  return newest;
}
