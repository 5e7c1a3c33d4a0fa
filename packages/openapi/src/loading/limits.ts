export const MAX_SPEC_BYTES = 128 * 1024 * 1024;
export const MAX_DEPTH = 500;
/** How many values YAML aliases may add to a document. */
export const MAX_ALIASED_VALUES = 5_000_000;
export const MAX_FILES_PER_SPEC = 5000;

/** A file that cannot be used. The message leaves out the file's name, which the caller knows. */
export class Unreadable extends Error {
  constructor(
    cause: string,
    readonly line?: number,
  ) {
    super(cause);
  }
}

export const tooLarge = () => new Unreadable("it is over the size limit of 128 MB; split it into several specs");
export const tooDeep = (line?: number) =>
  new Unreadable(`its nesting is over the depth limit of ${MAX_DEPTH} levels; use $ref for nested parts`, line);
export const tooManyAliases = () =>
  new Unreadable("its YAML aliases expand past the limit of 5 million values; use $ref for shared parts");
