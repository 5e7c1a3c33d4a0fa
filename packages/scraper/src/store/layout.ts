/** Covers the manifest and the page list. */
export const STORE_FORMAT = 1;

/** The files in `<output>/<site>/<version>/`. */
export const FILES = {
  partials: "partials",
  compiled: "compiled_docs.md",
  compiledKey: ".compiled.json",
  manifest: ".scrape.json",
  pages: ".pages.json",
  pack: ".drafts",
} as const;
