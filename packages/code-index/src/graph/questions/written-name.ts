/** A name as a person writes it, taken apart. */
export interface WrittenName {
  /** `Cart` and `add`, for `Cart::add()`, `Cart#add` or `Cart<T>.add`. */
  parts: string[];
  /** What stood before the colon in `src/cart.ts:add`. */
  file?: string;
}

const MAX_LENGTH = 1000;
/** A file has a slash or an ending, and one colon follows it. `a/b.py::name` is how pytest writes it. */
const AFTER_FILE = /^(?:([^:]*\/[^:]*)::?|([^:]+\.\w+):)([^:].*)$/;

export function parseName(written: string): WrittenName {
  const text = written.slice(0, MAX_LENGTH).trim();
  const [, path, file = path, name = text] = AFTER_FILE.exec(text) ?? [];
  const bare = name.replace(/^\(\*?(\w+)\)|\.prototype\b|<[^<>]*>|\(.*$/g, "$1").trim();
  const parts = bare.split(/(?:\.|::|->|\\|(?<=[\w$])#)+/).filter(Boolean);
  return file === undefined ? { parts } : { parts, file: file.replace(/^\.\//, "") };
}

/** A file may be given by the end of its path. */
export const isFileMeant = (path: string, file: string): boolean => `/${path}`.endsWith(`/${file}`);
