import { isSourceFile } from "../../repositories/inspect.ts";

interface Role {
  path: RegExp;
  weight: number;
  /** A query with such a word wants these files. */
  asked: RegExp;
}

/** Files that mention what the product does without being where it is done. */
const ROLES: Role[] = [
  {
    path: /(^|\/)(_*tests?_*|specs?|e2e|testdata|fixtures?|_*mocks?_*|__snapshots__|[^/]+[._-][Tt]ests?|Tests?)\/|(^|\/)(test_[^/]*|conftest\.py|tests?\.\w+)$|[._-](tests?|spec)(-d)?\.\w+$|[a-z\d]Tests?\.\w+$/,
    weight: 0.35,
    asked: /\b(tests?|tested|specs?|fixtures?|mocks?)\b/i,
  },
  {
    path: /(^|\/)_?(examples?|samples?|demos?|bench(marks?)?|playground|docs?_src)\/(?!.*\.(java|kt)$)/i,
    weight: 0.45,
    asked: /\b(examples?|samples?|demos?|benchmarks?)\b/i,
  },
  {
    path: /(^|\/)(_?vendor(ed)?|third[_-]?party|external|deps)\//i,
    weight: 0.5,
    asked: /\b(vendor\w*|third.party)\b/i,
  },
  {
    path: /(^|\/)_?(legacy|deprecated|compat|old)(\/|\.\w+$)/i,
    weight: 0.7,
    asked: /\b(legacy|deprecat\w+|compat\w*)\b/i,
  },
  { path: /(^|\/)(dist|out)\//, weight: 0.5, asked: /\bdist\b/i },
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

const MAX_REMEMBERED = 200_000;
const rolesOfPath = new Map<string, Omit<Role, "path">[]>();

/** How likely a file is to be the answer, whatever it says: from 0 to 1. */
export function priorOf(path: string, query = ""): number {
  let roles = rolesOfPath.get(path);
  if (!roles) {
    if (rolesOfPath.size >= MAX_REMEMBERED) rolesOfPath.clear();
    roles = [...ROLES.filter((role) => role.path.test(path)), ...(isSourceFile(path) ? [] : [NOT_SOURCE])];
    rolesOfPath.set(path, roles);
  }
  return roles.reduce((prior, { weight, asked }) => (asked.test(query) ? prior : prior * weight), 1);
}

const VERSION_FOLDER = /^(.*?(?:^|\/))v(\d+)\//;
const newestVersions = new WeakMap<readonly string[], Map<string, number>>();

/** Whether a file lies in a folder such as `v1` that has a `v2` beside it, and the query does not ask for that one. */
export function isSuperseded(path: string, paths: readonly string[], query: string): boolean {
  const [, parent, version] = VERSION_FOLDER.exec(path) ?? [];
  if (parent === undefined) return false;
  let newest = newestVersions.get(paths);
  if (!newest) {
    newest = new Map();
    for (const other of paths) {
      const [, folder, number] = VERSION_FOLDER.exec(other) ?? [];
      if (folder !== undefined) newest.set(folder, Math.max(newest.get(folder) ?? 0, Number(number)));
    }
    newestVersions.set(paths, newest);
  }
  const [, asked = newest.get(parent)] = /\bv(\d+)\b/i.exec(query) ?? [];
  return Number(asked) !== Number(version);
}
