/** A repository's paths, for finding the file that an import names. */
export class PathIndex {
  readonly #paths: ReadonlySet<string>;
  readonly #byName = new Map<string, string[]>();

  constructor(paths: readonly string[]) {
    this.#paths = new Set(paths);
    for (const path of paths) {
      const name = nameOf(path);
      const same = this.#byName.get(name);
      if (same) same.push(path);
      else this.#byName.set(name, [path]);
    }
  }

  has(path: string): boolean {
    return this.#paths.has(path);
  }

  firstOf(candidates: string[]): { path: string } | undefined {
    const path = candidates.find((candidate) => this.#paths.has(candidate));
    return path === undefined ? undefined : { path };
  }

  /** The paths that end in one of these runs of whole segments, nearest to a file first. */
  endingIn(suffixes: string[], near: string): string[] {
    return suffixes
      .flatMap((end) => (this.#byName.get(nameOf(end)) ?? []).filter((path) => endsInSegments(path, end)))
      .sort((a, b) => sharedDepth(b, near) - sharedDepth(a, near));
  }
}

const endsInSegments = (path: string, end: string): boolean =>
  path.endsWith(end) && (path.length === end.length || path[path.length - end.length - 1] === "/");

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The empty string at the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** A file's folder, that folder's, and so on up to the root. */
export function foldersAbove(path: string): string[] {
  const folder = folderOf(path);
  return folder === "" ? [""] : [folder, ...foldersAbove(folder)];
}

export function inFolder(folder: string, path: string): string {
  return folder && path ? `${folder}/${path}` : folder || path;
}

/** How many leading folders two paths have in common. */
export function sharedDepth(a: string, b: string): number {
  let depth = 0;
  for (let at = 0; at < a.length && a[at] === b[at]; at++) if (a[at] === "/") depth++;
  return depth;
}
