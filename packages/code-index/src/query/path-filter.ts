import { isAbsolute, posix, relative } from "node:path";
import { DocentError, messageOf } from "@docent/common/errors";
import { canonicalPath } from "@docent/common/paths";
import picomatch from "picomatch";

/** Where a question's results may lie. It never limits where their subject is defined. */
export interface PathFilter {
  /** As it was asked for, or undefined where every path passes. */
  text: string | undefined;
  has(path: string): boolean;
}

export const EVERYWHERE: PathFilter = { text: undefined, has: () => true };

const MAX_LENGTH = 1000;
/** Each wildcard multiplies the ways in which a path can fail to match. */
const MAX_WILDCARDS = { inAll: 8, inOneName: 3 };
const LIST = /,.*\*|\*.*,| [!*]/;
const GLOB_SIGN = /[*?[{]|^!/;

/**
 * A folder, a file or a glob. It starts at the repository's folder if one of `paths` lies there, and at any folder
 * otherwise. `root` is the repository's folder, for a caller that may give an absolute path.
 */
export function pathFilterOf(text: string | undefined, paths: readonly string[], root?: string): PathFilter {
  // A real name may hold a backslash, or begin with a space.
  if (text && /\\|^\s|\s$/.test(text) && paths.includes(text)) return { text, has: (path) => path === text };
  const place = fromRoot(text?.trim() ?? "", root);
  if (place === ".") return EVERYWHERE;
  const passes = (test: (path: string) => boolean): PathFilter => ({ text, has: (path) => test(path.normalize()) });

  // A folder such as `app/[id]` looks like a glob, so the plain readings are tried first.
  const atRoot = passes((path) => path === place || path.startsWith(`${place}/`));
  if (paths.some(atRoot.has)) return atRoot;
  const atAnyDepth = passes((path) => `/${path}/`.includes(`/${place}/`));
  if (paths.some(atAnyDepth.has)) return atAnyDepth;
  if (LIST.test(place.replace(/\{.*\}/, "x"))) {
    throw badPath("names no file, and a list must be in braces, as in {src,test} or !*.{md,txt}");
  }
  if (!GLOB_SIGN.test(place)) return atAnyDepth;

  const isNegated = place.startsWith("!");
  const glob = withRealFoldersEscaped(isNegated ? place.slice(1) : place, paths);
  const fromTop = passes(compile(glob));
  const startsAtRoot = glob.includes("/") && paths.some(fromTop.has);
  const matching = startsAtRoot ? fromTop : passes(compile(`**/${glob}`));
  return isNegated ? { text, has: (path) => !matching.has(path) } : matching;
}

export function bothFilters(first: PathFilter, second: PathFilter): PathFilter {
  if (first.text === undefined) return second;
  if (second.text === undefined) return first;
  return { text: `${first.text} and ${second.text}`, has: (path) => first.has(path) && second.has(path) };
}

function fromRoot(text: string, root: string | undefined): string {
  if (text.length > MAX_LENGTH) throw badPath(`is longer than ${MAX_LENGTH} characters`);
  const inside = root !== undefined && isAbsolute(text) ? relative(root, canonicalPath(text, "/")) : text;
  // A leading slash that leads out of the repository stands for its top, as it does in an ignore file.
  const typed = isAbsolute(text) && inside.startsWith("..") ? text : inside;
  const place = posix.normalize(typed.replaceAll("\\", "/")).replace(/^\/|\/$/g, "");
  if (place === ".." || place.startsWith("../")) throw badPath("leads out of the repository");
  return place.normalize() || ".";
}

/** In `app/[id]/*.ts`, the brackets are a folder's name if there is such a folder. */
function withRealFoldersEscaped(glob: string, paths: readonly string[]): string {
  const isReal = (name: string) => name.includes("[") && paths.some((path) => `/${path}/`.includes(`/${name}/`));
  return glob
    .split("/")
    .map((name) => (isReal(name) ? name.replace(/[[\]]/g, "\\$&") : name))
    .join("/");
}

/** A glob that matches a folder takes in all that is below it. */
function compile(glob: string): (path: string) => boolean {
  const wildcards = glob.split("/").map((name) => name.match(/\*+/g)?.length ?? 0);
  const inAll = wildcards.reduce((sum, count) => sum + count, 0);
  if (inAll > MAX_WILDCARDS.inAll || Math.max(...wildcards) > MAX_WILDCARDS.inOneName) {
    throw badPath(
      `has more than ${MAX_WILDCARDS.inAll} wildcards, or more than ${MAX_WILDCARDS.inOneName} in one name`,
    );
  }
  if (glob.split("{").length !== glob.split("}").length) throw badPath("has a brace without its partner");
  // Round brackets are common in folders' names, and picomatch would read them as a group.
  const escaped = glob.replace(/[()|]/g, "\\$&");
  try {
    return picomatch([escaped, `${escaped}/**`], { dot: true, noextglob: true, strictBrackets: true, debug: true });
  } catch (error) {
    throw badPath(`is not a valid glob (${messageOf(error)})`);
  }
}

function badPath(problem: string): DocentError {
  return new DocentError("INVALID_INPUT", `"path" ${problem}. Give a folder, a file or a glob such as src/**/*.ts.`);
}
